// Package disk tells the engine what is at a path. The engine decides which paths matter.
package disk

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"unicode/utf8"
)

// The engine takes no more.
const mostBytes = 512 << 20

// ErrTooLarge is the error of [Read] for a file that it refuses.
var ErrTooLarge = fmt.Errorf("past the input size limit of %d bytes", mostBytes)

// Read gives a file's bytes.
func Read(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > mostBytes {
		return nil, fmt.Errorf("%s: %w", path, ErrTooLarge)
	}
	return os.ReadFile(path)
}

// Inspect follows links, as Helm does. A pipe or a device counts as absent, since reading it could block for ever.
func Inspect(path string) (json.RawMessage, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err == nil && info.Mode().IsRegular():
		return json.Marshal("file")
	case err == nil && info.IsDir():
		return inspectFolder(path)
	case err == nil, errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ELOOP):
		return json.Marshal("absent")
	}
	return nil, err
}

func inspectFolder(path string) (json.RawMessage, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	names := []string{}
	for _, entry := range entries {
		// JSON would alter the name, and the file would then be missed.
		if !utf8.ValidString(entry.Name()) {
			return nil, fmt.Errorf("the name %q in %q is not UTF-8", entry.Name(), path)
		}
		names = append(names, entry.Name())
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"folder": map[string]any{"real": resolved, "names": names}})
}

// From gives the path of name as seen from folder. filepath.Join would drop a link that comes before a `..`.
func From(folder, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return folder + string(filepath.Separator) + name
}
