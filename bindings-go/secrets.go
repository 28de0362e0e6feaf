package rollproof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"

	"example.com/rollproof/internal/disk"
)

// SecretCommand gives what the command of a source would print. It may be [RunCommand], or fetch the secret in
// another way.
type SecretCommand func(context.Context, SecretSource) ([]byte, error)

// SecretSources lists the variables, files and commands that hold the secret values of a spec or a plan.
func (e *Engine) SecretSources(ctx context.Context, input Document, options SecretSourcesOptions) ([]SecretSource, error) {
	return call[[]SecretSource](ctx, e, "secretSources", argumentsOf(options, documents{"input": input}))
}

// ReadSecrets reads the secret values of a spec or a plan, for the option Secrets. Never store them. If command is
// nil, no command runs, and what needs the output of one fails.
func (e *Engine) ReadSecrets(ctx context.Context, input Document, command SecretCommand, options SecretSourcesOptions) (SecretContents, error) {
	sources, err := e.SecretSources(ctx, input, options)
	if err != nil {
		return SecretContents{}, err
	}
	read := documents{"sources": sources}
	for i, source := range sources {
		// What is absent is left to the engine, which can say which value it holds.
		if read[fmt.Sprintf("files/%d", i)], err = readSecret(ctx, source, command); err != nil {
			return SecretContents{}, err
		}
	}
	return call[SecretContents](ctx, e, "_secrets", arguments{documents: read})
}

func readSecret(ctx context.Context, source SecretSource, command SecretCommand) (Document, error) {
	switch {
	case source.Env != "":
		if value, isSet := os.LookupEnv(source.Env); isSet {
			return value, nil
		}
	case source.File != "":
		if content, err := disk.Read(source.File); err == nil {
			return string(content), nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, unreadable(err)
		}
	case command != nil:
		return ask(ctx, source, command)
	}
	return nil, nil
}

func ask(ctx context.Context, source SecretSource, command SecretCommand) (string, error) {
	timeout := milliseconds(source.TimeoutMs)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	output, err := command(limited, source)
	_, isOwn := err.(*Error)
	switch {
	case err != nil && ctx.Err() != nil:
		return "", cancelled(ctx)
	case err != nil && limited.Err() != nil:
		return "", commandError(ErrTimeout, source, fmt.Sprintf("did not end within %s", timeout), nil)
	case err != nil && !isOwn:
		// Its text may quote what the command printed.
		return "", commandError(ErrHost, source, "failed in the callback", err)
	}
	return string(output), err
}

// RunCommand is a [SecretCommand] that runs the command in its folder, with no shell and no standard input. Its
// standard error is discarded, since that may quote a secret too.
func RunCommand(ctx context.Context, source SecretSource) ([]byte, error) {
	if len(source.Command) == 0 {
		return nil, &Error{Code: ErrInvalidInput, Message: "this source has no command"}
	}
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	command := exec.CommandContext(ctx, source.Command[0], source.Command[1:]...)
	command.Dir = source.Dir
	killWithChildren(command)
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, commandError(ErrInvalidInput, source, fmt.Sprintf("cannot be started (%v)", err), err)
	}
	// A process that the command leaves behind may hold the pipe open for ever.
	defer context.AfterFunc(ctx, func() { _ = stdout.Close() })()
	output, readErr := io.ReadAll(io.LimitReader(stdout, int64(source.MaxBytes)+1))
	// The engine refuses an output that is too long.
	isTooLong := len(output) > source.MaxBytes
	if isTooLong {
		kill()
	}
	if err := errors.Join(command.Wait(), readErr); err != nil && !isTooLong {
		return nil, commandError(ErrHost, source, "failed with "+command.ProcessState.String(), err)
	}
	return output, nil
}

func commandError(code ErrorCode, source SecretSource, how string, cause error) error {
	return &Error{Code: code, Message: fmt.Sprintf("the command %q %s", source.Command[0], how), cause: cause}
}
