//! Open sessions by number. A WIT resource would do the same, but would add imports to the core module.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use rollproof::{Error, ErrorCode, ffi::Session};

thread_local! {
    static OPEN: RefCell<BTreeMap<u32, Session>> = RefCell::default();
    static LAST_NUMBER: Cell<u32> = Cell::default();
}

pub(crate) fn open(session: Session) -> u32 {
    let number = LAST_NUMBER.get().wrapping_add(1);
    LAST_NUMBER.set(number);
    OPEN.with_borrow_mut(|open| open.insert(number, session));
    number
}

pub(crate) fn with<T>(number: u32, work: impl FnOnce(&mut Session) -> T) -> Result<T, String> {
    OPEN.with_borrow_mut(|open| open.get_mut(&number).map(work)).ok_or_else(|| {
        crate::json(Error::new(ErrorCode::InvalidInput, format!("no session {number} is open")))
    })
}

pub(crate) fn close(number: u32) {
    OPEN.with_borrow_mut(|open| open.remove(&number));
}
