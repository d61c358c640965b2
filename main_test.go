package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"

	"function-gke/test/support/servertest"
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

// loggedAddress reads the log up to a message, and returns its address.
func loggedAddress(t *testing.T, log *bufio.Scanner, message string) string {
	t.Helper()
	for log.Scan() {
		t.Log(log.Text())
		var line struct{ Msg, Address string }
		if json.Unmarshal(log.Bytes(), &line) == nil && line.Msg == message {
			return line.Address
		}
	}
	t.Fatalf("the log ends without %q", message)
	return ""
}

func callAt(t *testing.T, address string, with credentials.TransportCredentials) codes.Code {
	t.Helper()
	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(with))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, err = fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), &fnv1.RunFunctionRequest{})
	return status.Code(err)
}

func TestServeUntilSIGTERM(t *testing.T) {
	certs := t.TempDir()
	client, err := servertest.MutualTLS(certs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := mainCommand(t, "--address=127.0.0.1:0", "--metrics-address=127.0.0.1:0")
	cmd.Env = append(cmd.Env, "TLS_SERVER_CERTS_DIR="+certs)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	log := bufio.NewScanner(stderr)
	metrics := loggedAddress(t, log, "Serving metrics")
	address := loggedAddress(t, log, "Serving the function")

	if got := callAt(t, address, credentials.NewTLS(client)); got != codes.OK {
		t.Errorf("a client with the certificate gets %s", got)
	}
	anonymous := client.Clone()
	anonymous.Certificates = nil
	for _, with := range []credentials.TransportCredentials{credentials.NewTLS(anonymous), insecure.NewCredentials()} {
		if got := callAt(t, address, with); got != codes.Unavailable {
			t.Errorf("a client without the certificate gets %s over %s", got, with.Info().SecurityProtocol)
		}
	}

	rsp, err := http.Get("http://" + metrics + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer rsp.Body.Close()
	if page, err := io.ReadAll(rsp.Body); !strings.Contains(string(page), "function_gke_call_duration_seconds_count") {
		t.Errorf("the metrics lack the calls' duration (%v):\n%s", err, page)
	}

	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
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
