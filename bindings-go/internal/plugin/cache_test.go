package plugin

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// (module (func (export "f") (result i32) i32.const N))
func constant(n byte) []byte {
	return []byte("\x00asm\x01\x00\x00\x00\x01\x05\x01\x60\x00\x01\x7f\x03\x02\x01\x00\x07\x05\x01\x01f\x00\x00" +
		"\x0a\x06\x01\x04\x00\x41" + string(n) + "\x0b")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runCached(t *testing.T, root string, n byte) {
	t.Helper()
	compiled, err := CompileCached(t.Context(), constant(n), root)
	check(t, err)
	defer compiled.Close()
	instance, err := compiled.Instantiate(1 << 20)
	check(t, err)
	if got := instance.invoke("f"); got != uint32(n) {
		t.Fatal(got, instance.broken)
	}
}

func onlyFile(t *testing.T, root string) string {
	t.Helper()
	files := compiledFiles(below(root, "core-*")[0])
	if len(files) != 1 {
		t.Fatal(files)
	}
	return files[0]
}

func TestCodeIsSavedOnce(t *testing.T) {
	root := filepath.Join(t.TempDir(), "new [folder]")
	runCached(t, root, 7)
	first, _ := os.Stat(onlyFile(t, root))
	runCached(t, root, 7)
	if second, _ := os.Stat(onlyFile(t, root)); !first.ModTime().Equal(second.ModTime()) {
		t.Error("it was compiled again")
	}
}

func TestDamageToAnyByteIsRepaired(t *testing.T) {
	root := t.TempDir()
	runCached(t, root, 7)
	file := onlyFile(t, root)
	whole, _ := os.ReadFile(file)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 0x40
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			check(t, os.WriteFile(file, damaged, 0o600))
			runCached(t, root, 7)
			if repaired, _ := os.ReadFile(file); !bytes.Equal(repaired, whole) {
				t.Fatalf("byte %d", i)
			}
		}
	}
}

func TestAFolderThatOthersCanWriteIsRefused(t *testing.T) {
	root := t.TempDir()
	runCached(t, root, 7)
	check(t, os.Chmod(below(root, "core-*")[0], 0o770))
	if _, err := CompileCached(t.Context(), constant(7), root); err == nil {
		t.Error("it was used")
	}
}

func TestOnlyOldCodeOfOtherVersionsIsDeleted(t *testing.T) {
	root, long := t.TempDir(), time.Now().Add(-2*keptFor)
	runCached(t, root, 1)
	old, foreign := filepath.Dir(onlyFile(t, root)), filepath.Join(root, "notes/wazero-1")
	runCached(t, root, 2)
	check(t, os.MkdirAll(foreign, 0o700))
	check(t, os.Chtimes(old, long, long))
	check(t, os.Chtimes(foreign, long, long))
	runCached(t, root, 3)
	if _, err := os.Stat(old); err == nil || len(below(root, "*/wazero-*")) != 3 {
		t.Error(below(root, "*/wazero-*"))
	}
}
