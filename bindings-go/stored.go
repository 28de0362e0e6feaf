package rollproof

import (
	"bytes"
	"encoding/json"
)

// UnmarshalJSON refuses a field that it does not know, as the engine does. Dropping one would drop a check.
func (e *Expectation) UnmarshalJSON(text []byte) error {
	type fields Expectation
	return unmarshalStrictly(text, (*fields)(e))
}

// UnmarshalJSON refuses a field that it does not know, as the engine does.
func (r *Readiness) UnmarshalJSON(text []byte) error {
	type fields Readiness
	return unmarshalStrictly(text, (*fields)(r))
}

// UnmarshalJSON refuses a field that it does not know, as the engine does.
func (d *AppConfigDeployment) UnmarshalJSON(text []byte) error {
	type fields AppConfigDeployment
	return unmarshalStrictly(text, (*fields)(d))
}

// The callers convert to a type without methods, or this would call them again.
func unmarshalStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
