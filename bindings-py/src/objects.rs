//! Results as plain dicts and lists, built with no JSON in between.

use pyo3::{
    prelude::*,
    types::{PyDict, PyList, PyMapping, PyString},
};
use pythonize::{PythonizeNamedMappingType, PythonizeTypes, pythonize_custom};
use serde::Serialize;

pub(crate) fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    Ok(pythonize_custom::<InternedKeys, _>(py, value)?)
}

/// Interns the names of fields, so that thousands of verdicts share one string for each.
struct InternedKeys;

impl PythonizeTypes for InternedKeys {
    type Map = PyDict;
    type NamedMap = Self;
    type List = PyList;
}

impl PythonizeNamedMappingType for InternedKeys {
    type Builder<'py> = Bound<'py, PyDict>;

    fn builder<'py>(py: Python<'py>, _: usize, _: &'static str) -> PyResult<Self::Builder<'py>> {
        Ok(PyDict::new(py))
    }

    fn push_field<'py>(
        dict: &mut Self::Builder<'py>,
        name: Bound<'py, PyString>,
        value: Bound<'py, PyAny>,
    ) -> PyResult<()> {
        dict.set_item(PyString::intern(name.py(), name.to_str()?), value)
    }

    fn finish<'py>(dict: Self::Builder<'py>) -> PyResult<Bound<'py, PyMapping>> {
        Ok(dict.into_mapping())
    }
}
