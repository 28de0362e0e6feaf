//go:build !unix

package plugin

// A folder's mode says nothing here. The default one is in the user's profile, which is private.
func checkPrivate(string) error { return nil }
