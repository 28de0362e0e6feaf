//! The operations that look at a cluster, behind one step interface.

use super::{Arguments, Documents, Output, guarded, no_such_operation, operations, resources, target};
use crate::{
    AppConfigReconcile, DiffOptions, GateOptions, GateReconcile, Machine, Proof, ReleaseReader,
    ReleasesOptions, Reply, Result, SnapshotReader, Status, Step, Wait,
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
        guarded(|| self.0.step(replies, now))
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
