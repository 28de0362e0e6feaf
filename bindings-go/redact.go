package rollproof

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

const hiddenSecrets = "SecretContents{…}"

// Format keeps the secrets out of whatever fmt prints, also as a field of options.
func (SecretContents) Format(state fmt.State, _ rune) { _, _ = io.WriteString(state, hiddenSecrets) }

// MarshalJSON does the same for a logger that writes JSON, such as zap or slog.
func (SecretContents) MarshalJSON() ([]byte, error) { return json.Marshal(hiddenSecrets) }

// revealedSecrets has none of those methods. Only the engine gets it.
type revealedSecrets SecretContents

// String leaves out Stdin, which holds the secret values.
func (c HelmCommand) String() string { return "helm " + strings.Join(c.Args, " ") }

// String leaves out Stdin, which holds the secret values.
func (r HelmRequest) String() string { return HelmCommand{Args: r.Args}.String() }

// String leaves out Body, which may be a Secret.
func (r KubernetesRequest) String() string { return r.Method + " " + r.Path }
