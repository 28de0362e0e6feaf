package plugin

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"time"

	"github.com/tetratelabs/wazero"
)

// Code of other versions is deleted at this age. At worst, a program that still uses it compiles once more.
const keptFor = 30 * 24 * time.Hour

// CompileCached loads a module's code from below root, or compiles it and saves it there.
func CompileCached(ctx context.Context, binary []byte, root string) (*Plugin, error) {
	folder := filepath.Join(root, folderName(binary))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	if err := checkPrivate(folder); err != nil {
		return nil, err
	}
	isWarm, err := removeDamaged(folder)
	if err != nil {
		return nil, err
	}
	if !isWarm {
		// wazero would find this out only after compiling.
		if err := checkWritable(folder); err != nil {
			return nil, err
		}
		removeOld(root, folder)
	}
	cache, err := wazero.NewCompilationCacheWithDir(folder)
	if err != nil {
		return nil, err
	}
	compiled, err := compile(ctx, binary, cache)
	if err == nil {
		writeChecksums(folder)
	}
	return compiled, err
}

// wazero keeps the code of its versions apart, but in a test binary it takes every version for "dev". The name of
// the folder that it was built from still says which it is.
func folderName(binary []byte) string {
	function := runtime.FuncForPC(reflect.ValueOf(wazero.NewCompilationCache).Pointer())
	source, _ := function.FileLine(function.Entry())
	version := []byte(filepath.Base(filepath.Dir(source)))
	return fmt.Sprintf("core-%08x", crc32.Update(crc32.ChecksumIEEE(binary), crc32.IEEETable, version))
}

// wazero checks a file's code, but not the table of where each function starts, and a wrong jump would kill the
// process. So each file has a checksum of the whole beside it.
func removeDamaged(folder string) (anyLeft bool, err error) {
	for _, file := range compiledFiles(folder) {
		saved, _ := os.ReadFile(file + ".crc")
		if sum, err := checksum(file); err == nil && sum == string(saved) {
			anyLeft = true
		} else if err := errors.Join(os.RemoveAll(file+".crc"), os.RemoveAll(file)); err != nil {
			return false, err
		}
	}
	return anyLeft, nil
}

// A failure here costs only time: a file without a checksum is compiled again.
func writeChecksums(folder string) {
	for _, file := range compiledFiles(folder) {
		if _, err := os.Stat(file + ".crc"); err == nil {
			continue
		}
		if sum, err := checksum(file); err == nil {
			_ = os.WriteFile(file+".crc", []byte(sum), 0o600)
		}
	}
}

// Names with a dot are checksums, or files that are still being written.
func compiledFiles(folder string) (files []string) {
	for _, path := range below(folder, "wazero-*/*") {
		if filepath.Ext(path) == "" {
			files = append(files, path)
		}
	}
	return files
}

func checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, file)
	return fmt.Sprintf("%08x %d\n", sum.Sum32(), size), err
}

func checkWritable(folder string) error {
	file, err := os.CreateTemp(folder, "probe")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func removeOld(root, current string) {
	for _, folder := range below(root, "core-????????/wazero-*") {
		info, err := os.Stat(folder)
		if err == nil && time.Since(info.ModTime()) > keptFor && filepath.Dir(folder) != current {
			_ = os.RemoveAll(folder)
		}
	}
}

// Unlike filepath.Glob, this takes no part of the folder's own name for a pattern.
func below(folder, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(folder), pattern)
	for i, path := range paths {
		paths[i] = filepath.Join(folder, path)
	}
	return paths
}
