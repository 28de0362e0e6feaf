//! The operations that look at a cluster, behind one step interface.

use super::{Arguments, Documents, Output, guarded, no_such_operation, operations, resources, target};
use crate::{
    AppConfigReconcile, DiffOptions, Error, ErrorCode, GateOptions, GateReconcile, Machine, Proof,
    ReleaseReader, ReleasesOptions, Reply, Result, SnapshotReader, Status, Step, Wait,
};

/// A step machine, whatever it ends in.
pub(super) trait Running: Send + Sync {
    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<Output>>;

    fn checkpoint(&self) -> Option<String> {
        None
    }

    fn latest(&self) -> Option<&Proof> {
        None
    }
}

/// A machine, and what to make of its result.
pub(super) struct Then<M, F>(pub(super) M, pub(super) F);

impl<M, F> Running for Then<M, F>
where
    M: Machine + Send + Sync,
    F: Fn(M::Output) -> Result<Output> + Send + Sync,
{
    fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<Output>> {
        self.0.step(replies, now)?.try_map(&self.1)
    }
}

/// A result that needs no request.
pub(super) struct Finished<T>(pub(super) T);

impl<T: Into<Output> + Clone + Send + Sync> Running for Finished<T> {
    fn step(&mut self, _: Vec<Reply>, _: u64) -> Result<Step<Output>> {
        Ok(Step::done(self.0.clone().into()))
    }
}

macro_rules! machines_that_wait {
    ($($machine:ty),*) => {$(
        impl Running for $machine {
            fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<Output>> {
                Machine::step(self, replies, now)?.try_map(as_it_is)
            }

            fn checkpoint(&self) -> Option<String> {
                Some(self.checkpoint())
            }

            fn latest(&self) -> Option<&Proof> {
                self.latest()
            }
        }
    )*};
}

machines_that_wait!(Wait, GateReconcile, AppConfigReconcile);

pub(super) fn as_it_is(result: impl Into<Output>) -> Result<Output> {
    Ok(result.into())
}

/// One run of an operation that looks at a cluster.
pub struct Session(Box<dyn Running>);

/// The last time that every host holds exactly. Sums of times have room above it.
const LATEST_TIME: u64 = 1 << 53;

/// What is left of a machine that met a fault halfway through a step, and can no longer be believed.
struct Broken(Error);

impl Running for Broken {
    fn step(&mut self, _: Vec<Reply>, _: u64) -> Result<Step<Output>> {
        Err(self.0.clone())
    }
}

impl Session {
    /// Checks the arguments. Nothing is asked for before the first step.
    pub fn start(operation: &str, arguments: &str, documents: Documents<'_>) -> Result<Self> {
        guarded(|| {
            let mut arguments = Arguments::new(arguments, documents)?;
            let running = start(operation, &mut arguments)?;
            arguments.finish().map(|()| Self(running))
        })
    }

    /// As [`Machine::step`].
    pub fn step(&mut self, replies: Vec<Reply>, now: u64) -> Result<Step<Output>> {
        if now > LATEST_TIME {
            return Err(Error::input("expected a time in Unix milliseconds").at("now"));
        }
        guarded(|| self.0.step(replies, now)).inspect_err(|error| {
            if error.code == ErrorCode::Internal {
                self.0 = Box::new(Broken(error.clone()));
            }
        })
    }

    /// The text that `resume` takes, or a `reconcile` as its `checkpoint`, if this operation waits.
    pub fn checkpoint(&self) -> Option<String> {
        self.0.checkpoint()
    }

    /// How things stood at the last look, if this operation waits and has taken one.
    pub fn latest(&self) -> Option<&Proof> {
        self.0.latest()
    }
}

fn start(operation: &str, arguments: &mut Arguments<'_>) -> Result<Box<dyn Running>> {
    Ok(match operation {
        "status" | "wait" | "snapshot" => {
            let expectation = target::expectation(arguments)?;
            let options = arguments.options()?;
            arguments.finish()?;
            match operation {
                "status" => Box::new(Then(Status::new(expectation, options)?, as_it_is)),
                "wait" => Box::new(Wait::new(expectation, options)?),
                _ => Box::new(Then(SnapshotReader::new(expectation, options)?, as_it_is)),
            }
        }
        "resume" => Box::new(Wait::resume(&arguments.required("checkpoint")?)?),
        "releases" => {
            let (options, gate) =
                (arguments.options::<ReleasesOptions>()?, arguments.options::<GateOptions>()?);
            let reader = ReleaseReader::new(options.namespace.as_deref(), gate)?;
            Box::new(Then(reader, move |installed: crate::Installed| {
                installed.releases(&options).map(Output::from)
            }))
        }
        "diff" => {
            let (plan, options) = (operations::plan(arguments)?, arguments.options::<DiffOptions>()?);
            let reader = ReleaseReader::for_plan(&plan, arguments.options()?)?;
            Box::new(Then(reader, move |installed| {
                crate::diff(&plan, &installed, &options).map(Output::from)
            }))
        }
        "gateRead" | "gateDiff" | "gateReconcile" | "gateDelete" => resources::gate(operation, arguments)?,
        "appConfigRead" | "appConfigDiff" | "appConfigReconcile" | "appConfigDelete" => {
            resources::app_config(operation, arguments)?
        }
        _ => return Err(no_such_operation(operation)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct PanicsOnce(bool);

    impl Running for PanicsOnce {
        fn step(&mut self, _: Vec<Reply>, _: u64) -> Result<Step<Output>> {
            assert!(std::mem::replace(&mut self.0, true));
            Ok(Step::done(crate::rules().into()))
        }
    }

    #[test]
    fn a_session_that_has_panicked_gives_no_result() {
        let mut session = Session(Box::new(PanicsOnce(false)));
        for now in [0, 1] {
            assert_eq!(session.step(Vec::new(), now).unwrap_err().code, ErrorCode::Internal);
        }
    }
}
