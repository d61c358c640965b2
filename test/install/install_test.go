//go:build release

package install_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"function-gke/test/support/checkout"
)

func TestInstalledBinaryWorksAnywhere(t *testing.T) {
	root, bin, elsewhere := checkout.Root(t), t.TempDir(), t.TempDir()
	clone := filepath.Join(t.TempDir(), "another folder")
	run := func(env []string, name string, args ...string) {
		t.Helper()
		if _, err := checkout.Run(t, env, name, args...); err != nil {
			t.Fatal(err)
		}
	}
	run(nil, "git", "clone", "--quiet", "file://"+repositoryOf(t, root), clone)
	run([]string{"GOBIN=" + bin}, "go", "-C", clone, "install", ".")

	// The binary must need nothing from its source, such as the table of zones.
	if err := os.CopyFS(elsewhere, os.DirFS(filepath.Join(clone, "example", "cli"))); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	cases := map[string]struct {
		reason   string
		args     []string
		wantCode int
		want     string
	}{
		"Range":      {"It plans the next free range.", []string{"plan", "--fleet", "fleet.yaml", "cluster.yaml"}, 0, "masterIpv4CidrBlock: 172.16.0.32/28"},
		"Zones":      {"It knows the zones.", []string{"plan", "cluster.yaml"}, 0, "nodeLocations: [us-central1-a, us-central1-b, us-central1-c, us-central1-f]"},
		"Refusal":    {"A refusal exits 1.", []string{"plan", "--fleet", "fleet.yaml", "pinned.yaml"}, 1, "RangeConflict"},
		"Clean":      {"It audits standard input.", []string{"audit", "-"}, 0, "2 clusters, 2 ranges: 0 overlaps"},
		"StdinFlag":  {"A flag takes it too.", []string{"plan", "--fleet", "-", "cluster.yaml"}, 0, "172.16.0.32/28"},
		"StdinTwice": {"The second would be empty.", []string{"plan", "--fleet", "-", "-"}, 2, "more than once"},
		"Overlap":    {"An overlap exits 1.", []string{"audit", "audit"}, 1, "Overlap: master 172.16.0.16/28"},
		"Map":        {"It has the page's template.", []string{"audit", "--output", "html", "fleet.yaml"}, 0, "<svg"},
		"BadAddress": {"A bad address exits 2.", []string{"audit", "--address", "10.65.3", "fleet.yaml"}, 2, `"10.65.3" must be an address`},
		"HostBits":   {"So does a CIDR that may be a typo.", []string{"audit", "--address", "10.65.3.4/16", "fleet.yaml"}, 2, "did you mean 10.65.0.0/16"},
		"Missing":    {"An unreadable file exits 2.", []string{"audit", "a,b.yaml"}, 2, "cannot read a,b.yaml"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			fleet, err := os.Open(filepath.Join(elsewhere, "fleet.yaml"))
			if err != nil {
				t.Fatal(err)
			}
			defer fleet.Close()
			cmd := exec.CommandContext(t.Context(), filepath.Join(bin, "function-gke"), tc.args...)
			cmd.Dir, cmd.Env, cmd.Stdin = elsewhere, []string{}, fleet
			output, err := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != tc.wantCode || !strings.Contains(string(output), tc.want) {
				t.Errorf("%s\nwant exit %d and %q, got %v:\n%s", tc.reason, tc.wantCode, tc.want, err, output)
			}
		})
	}
}

// repositoryOf commits the checkout as it is to a new repository. The checkout's
// own would lack the changes under test, and a source archive has none.
func repositoryOf(t *testing.T, root string) string {
	t.Helper()
	repository := t.TempDir()
	for _, args := range [][]string{{"init", "--quiet"}, {"add", "--all"}, {"commit", "--quiet", "--message", "Test"}} {
		git := exec.CommandContext(t.Context(), "git", args...)
		git.Dir = root
		git.Env = []string{
			"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_DIR=" + repository, "GIT_WORK_TREE=" + root,
			"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
		}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("cannot run %s: %v\n%s", git, err, output)
		}
	}
	return repository
}
