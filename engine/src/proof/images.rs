//! Whether two image references are the same image, though a mirror or a webhook may have rewritten one.

#[derive(Debug, PartialEq)]
struct Image<'a> {
    repository: &'a str,
    tag: Option<&'a str>,
    digest: Option<&'a str>,
}

impl<'a> Image<'a> {
    fn parse(reference: &'a str) -> Self {
        let (named, digest) =
            reference.split_once('@').map_or((reference, None), |(named, digest)| (named, Some(digest)));
        let is_registry = |first: &str| first.contains(['.', ':']) || first == "localhost";
        let path =
            named.split_once('/').filter(|(first, _)| is_registry(first)).map_or(named, |(_, path)| path);
        let (repository, tag) =
            path.rsplit_once(':').map_or((path, None), |(repository, tag)| (repository, Some(tag)));
        let tag = tag.or(digest.is_none().then_some("latest"));
        Self { repository: repository.strip_prefix("library/").unwrap_or(repository), tag, digest }
    }

    /// A digest decides where one is wanted. One that was added to a wanted tag only pins it.
    fn is_met_by(&self, running: &Self) -> bool {
        self.repository == running.repository
            && if self.digest.is_some() { self.digest == running.digest } else { self.tag == running.tag }
    }
}

/// The wanted images that no container runs. Each container answers for one, and injected ones are extra.
pub(super) fn absent<'a>(wanted: &'a [String], running: &[&str]) -> Vec<&'a str> {
    let mut unclaimed: Vec<_> = running.iter().map(|image| Image::parse(image)).collect();
    let mut claim = |wanted: &Image<'_>| {
        let exact = unclaimed.iter().position(|running| wanted == running);
        exact
            .or_else(|| unclaimed.iter().position(|running| wanted.is_met_by(running)))
            .map(|at| unclaimed.remove(at))
            .is_some()
    };
    wanted.iter().map(String::as_str).filter(|image| !claim(&Image::parse(image))).collect()
}

/// Whether `identity` is this image, exactly as written, or its digest.
pub(super) fn has_identity(image: &str, identity: &str) -> bool {
    image == identity || Image::parse(image).digest == Some(identity)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_registry_and_an_added_digest_do_not_matter() {
        for (wanted, running) in [
            ("nginx", "docker.io/library/nginx:latest"),
            ("registry.example/shop/web:1", "localhost:5000/shop/web:1"),
            ("shop/web:1", "shop/web:1@sha256:aa"),
            ("shop/web:1@sha256:aa", "shop/web@sha256:aa"),
        ] {
            assert!(absent(&[wanted.into()], &[running]).is_empty(), "{wanted}");
        }
    }

    #[test]
    fn the_repository_tag_and_wanted_digest_do() {
        for (wanted, running) in [
            ("web:1", "web:2"),
            ("web:1", "other/web:1"),
            ("web:1@sha256:aa", "web:1"),
            ("web:1", "web@sha256:aa"),
        ] {
            assert_eq!(absent(&[wanted.into()], &[running]), [wanted]);
        }
    }

    #[test]
    fn an_init_container_does_not_answer_for_the_main_one() {
        assert_eq!(absent(&["web:2".into(), "web:2".into()], &["web:1", "web:2"]), ["web:2"]);
    }
}
