package main

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

const runMainVariable = "FUNCTION_GKE_TEST_RUN_MAIN"

// TestMain lets the test binary stand in for the real one.
func TestMain(m *testing.M) {
	if os.Getenv(runMainVariable) != "" {
		main()
		return
	}
	m.Run()
}

func mainCommand(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0], args...)
	cmd.Env = append(os.Environ(), runMainVariable+"=1", "TLS_SERVER_CERTS_DIR=")
	return cmd
}

func TestCommandLine(t *testing.T) {
	cases := map[string]struct {
		reason   string
		args     []string
		wantCode int
		want     string
	}{
		"Version":        {"Without a linker flag the version is the build's.", []string{"--version"}, 0, "(devel)"},
		"Help":           {"The default command's flags are in the first help that a user asks for.", []string{"--help"}, 0, "--max-recv-message-size=128"},
		"UnknownFlag":    {"A usage error exits 2.", []string{"--insecure", "--nope"}, 2, "--nope"},
		"UnknownCommand": {"A usage error exits 2.", []string{"nope"}, 2, "nope"},
		"NoCredentials":  {"It never serves in the clear unasked.", nil, 2, "--tls-certs-dir"},
		"SizeInBytes":    {"A size in bytes would overflow.", []string{"--insecure", "--max-recv-message-size=4194304"}, 2, "in MB"},
		"NoCertificates": {"Any other failure exits 1.", []string{"--tls-certs-dir", t.TempDir()}, 1, "tls.crt"},
		"BadAddress":     {"Any other failure exits 1.", []string{"serve", "--insecure", "--address=127.0.0.1"}, 1, "cannot listen"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			cmd := mainCommand(t, tc.args...)
			out, err := cmd.CombinedOutput()
			if cmd.ProcessState.ExitCode() != tc.wantCode || !strings.Contains(string(out), tc.want) {
				t.Errorf("%s\nwant exit %d and %q, got %v:\n%s", tc.reason, tc.wantCode, tc.want, err, out)
			}
		})
	}
}

// The SDK's request, response and resource packages link every built-in
// Kubernetes type, which doubles the binary and adds some 16 MB to its memory.
func TestKubernetesTypesAreNotLinked(t *testing.T) {
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(packages)) {
		if strings.HasPrefix(name, "k8s.io/api/") {
			t.Fatalf("the binary links %s", name)
		}
	}
}
