//go:build unix

package plugin

import (
	"fmt"
	"os"
	"syscall"
)

// Whoever can write to the cache can run code in this process. Root may own it, as in a container's image.
func checkPrivate(folder string) error {
	info, err := os.Stat(folder)
	if err != nil {
		return err
	}
	owner := int(info.Sys().(*syscall.Stat_t).Uid)
	if info.Mode().Perm()&0o022 != 0 || (owner != 0 && owner != os.Geteuid()) {
		return fmt.Errorf("another user can write to %s", folder)
	}
	return nil
}
