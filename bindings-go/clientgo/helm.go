package clientgo

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/rollproof"
)

const (
	// Helm's error comes last, so the end is what is kept.
	mostStderr = 1 << 20
	// Half a manifest would mislead, so more than this is an error.
	mostStdout = 128 << 20
	// A process that Helm leaves behind may hold its pipes open for ever.
	drain = 500 * time.Millisecond
)

type helm struct {
	program string
	server  *server
}

func (h helm) run(ctx context.Context, request rollproof.HelmRequest) (rollproof.HelmExit, error) {
	kubeconfig, err := h.server.kubeconfig()
	if err != nil {
		return rollproof.HelmExit{}, err
	}
	// Only its owner can enter the folder.
	folder, err := os.MkdirTemp("", "rollproof-")
	if err != nil {
		return rollproof.HelmExit{}, cannotStart(err)
	}
	defer os.RemoveAll(folder)
	file := filepath.Join(folder, "kubeconfig")
	if err := os.WriteFile(file, kubeconfig, 0o600); err != nil {
		return rollproof.HelmExit{}, cannotStart(err)
	}

	// With a context, exec would follow SIGTERM with SIGKILL after WaitDelay, and leave the release pending.
	command := exec.Command(h.program, request.Args...)
	misleads := func(variable string) bool { return strings.HasPrefix(variable, "HELM_KUBE") }
	command.Env = append(slices.DeleteFunc(os.Environ(), misleads), "KUBECONFIG="+file)
	stdout, stderr := &tail{most: mostStdout}, &tail{most: mostStderr}
	command.Stderr, command.WaitDelay = stderr, drain
	if request.WantsStdout {
		command.Stdout = stdout
	}
	if err := start(command, request.Stdin); err != nil {
		return rollproof.HelmExit{}, cannotStart(err)
	}
	defer context.AfterFunc(ctx, func() { _ = command.Process.Signal(syscall.SIGTERM) })()
	if err := command.Wait(); command.ProcessState == nil {
		return rollproof.HelmExit{}, err
	}
	if stdout.written > mostStdout {
		return rollproof.HelmExit{}, failure(rollproof.ErrHost, "Helm printed too much")
	}
	return rollproof.HelmExit{Code: exitCode(command.ProcessState), Stdout: stdout.end(), Stderr: stderr.end()}, nil
}

// Helm takes empty input for no values, and refuses half a JSON document. So the first byte is in the pipe before
// Helm starts, and if we are killed now, it does not upgrade to the chart's defaults.
func start(command *exec.Cmd, values []byte) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer reader.Close()
	first := min(1, len(values))
	if _, err := writer.Write(values[:first]); err != nil {
		writer.Close()
		return err
	}
	go func() {
		defer writer.Close()
		_, _ = writer.Write(values[first:]) // If Helm does not read them, its exit status says why.
	}()
	command.Stdin = reader
	return command.Start()
}

func cannotStart(err error) error {
	return failure(rollproof.ErrUnsupported, fmt.Sprintf("it cannot be started (%v)", err))
}

func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// tail keeps the last bytes that are written to it.
type tail struct {
	most    int
	kept    []byte
	written int64
}

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.end(), data...)
	t.written += int64(len(data))
	return len(data), nil
}

func (t *tail) end() []byte { return t.kept[max(0, len(t.kept)-t.most):] }
