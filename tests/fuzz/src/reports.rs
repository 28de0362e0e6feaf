//! Saved results, in every format of a report.

use pulldown_cmark::{Event, Options, Parser, Tag};
use rollproof::{is_unprintable, report_saved};
use serde_json::json;

use crate::{Parts, refused_or, typed};

/// A saved result, and then the `spec` to annotate. None of its text drives a terminal or a CI runner, or is markup.
pub(crate) fn reports(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let parts = Parts::of(&text);
    let report = |options| refused_or(report_saved(parts.first.as_bytes(), &typed(options)));

    let Some(text) = report(json!({"width": input.len() % 200, "messages": true})) else { return };
    assert_is_inert(&text);

    let markdown = report(json!({"format": "markdown", "messages": true})).unwrap();
    assert!(markdown.len() <= 60_000);
    assert_is_inert(&markdown);
    assert_has_only_our_markup(&markdown);

    let github = json!({"format": "github", "specPath": "a/rollproof.yaml", "specText": parts.get("spec")});
    for line in report(github).unwrap().split_terminator('\n') {
        let is_ours =
            ["::error title=", "::warning title=", "::notice title="].iter().any(|it| line.starts_with(it));
        assert!(is_ours && line.split(' ').skip(1).any(|it| it.contains("::")), "{line}");
        assert!(!line.contains(is_unprintable), "{line:?}");
    }

    if let Some(diagram) = report(json!({"format": "mermaid"})) {
        assert_is_inert(&diagram);
        assert!(!diagram.replace("<br>", "").contains(['<', '`', '{']), "{diagram}");
    }
}

/// Neither a terminal nor a CI runner would act on it.
pub(crate) fn assert_is_inert(text: &str) {
    for line in text.split('\n') {
        let is_command =
            line.trim_start().starts_with("::") || line.contains("##[") || line.contains("##vso[");
        assert!(!is_command && !line.contains(is_unprintable), "{line:?}");
    }
}

fn assert_has_only_our_markup(markdown: &str) {
    const OUR_HTML: [&str; 6] = ["<details>", "</details>", "<summary>", "</summary>", "<code>", "</code>"];
    let (mut is_code, mut html) = (false, String::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        let is_ours = match &event {
            Event::Start(tag) => {
                is_code = matches!(tag, Tag::CodeBlock(_));
                !matches!(
                    tag,
                    Tag::Link { .. }
                        | Tag::Image { .. }
                        | Tag::Emphasis
                        | Tag::Strikethrough
                        | Tag::BlockQuote(_)
                )
            }
            // GitHub would notify a name, and link an address.
            Event::Text(text) => is_code || !(text.contains('@') || text.contains("://")),
            Event::Html(text) | Event::InlineHtml(text) => {
                html += text;
                true
            }
            _ => true,
        };
        assert!(is_ours, "{event:?} in\n{markdown}");
    }
    assert_eq!(html.matches("<details>").count(), html.matches("</details>").count(), "{markdown}");
    assert!(!OUR_HTML.iter().fold(html, |rest, tag| rest.replace(tag, "")).contains('<'), "{markdown}");
}
