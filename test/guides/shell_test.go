//go:build release

package guides_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"function-gke/test/support/checkout"
)

// files holds the text of each file in a folder, by its path.
type files map[string]string

// write puts the files in a new folder.
func (f files) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// buildCommand returns a folder that has function-gke.
func buildCommand(t *testing.T) string {
	t.Helper()
	return filepath.Dir(checkout.Binary(t))
}

// shell runs a script in dir, with bin first on the PATH, and returns all that it prints.
func shell(t *testing.T, bin, dir, script string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash", "-c", script)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := cmd.CombinedOutput()
	return string(output), err
}
