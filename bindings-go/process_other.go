//go:build !unix

package rollproof

import "os/exec"

// There are no process groups here, so only the command itself is killed.
func killWithChildren(*exec.Cmd) {}
