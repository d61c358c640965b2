package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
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

	"function-gke/test/support/kubetest"
	"function-gke/test/support/servertest"
)

// A process is the program, serving on loopback.
type process struct {
	cmd                 *exec.Cmd
	log                 *bufio.Scanner
	address, metricsURL string
}

func startServing(t *testing.T, env string, args ...string) process {
	t.Helper()
	cmd := mainCommand(t, append(args, "--address=127.0.0.1:0", "--metrics-address=127.0.0.1:0")...)
	cmd.Env = append(cmd.Env, env)
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p := process{cmd: cmd, log: bufio.NewScanner(stderr)}
	p.metricsURL = "http://" + p.loggedAddress(t, "Serving metrics") + "/metrics"
	p.address = p.loggedAddress(t, "Serving the function")
	return p
}

// loggedAddress reads the log up to a message, and returns its address.
func (p process) loggedAddress(t *testing.T, message string) string {
	t.Helper()
	for p.log.Scan() {
		t.Log(p.log.Text())
		var line struct{ Msg, Address string }
		if err := json.Unmarshal(p.log.Bytes(), &line); err != nil {
			t.Errorf("a line of the log isn't JSON: %v", err)
		}
		if line.Msg == message {
			return line.Address
		}
	}
	t.Fatalf("the log ends without %q", message)
	return ""
}

func (p process) call(t *testing.T, with credentials.TransportCredentials) codes.Code {
	t.Helper()
	conn, err := grpc.NewClient(p.address, grpc.WithTransportCredentials(with))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, err = fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), &fnv1.RunFunctionRequest{})
	return status.Code(err)
}

func (p process) metrics(t *testing.T) string {
	t.Helper()
	rsp, err := http.Get(p.metricsURL)
	if err != nil {
		t.Fatal(err)
	}
	defer rsp.Body.Close()
	page, err := io.ReadAll(rsp.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func (p process) terminate(t *testing.T) {
	t.Helper()
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	p.loggedAddress(t, "Stopping once the calls under way have finished")
	if err := p.cmd.Wait(); err != nil {
		t.Errorf("after SIGTERM: %v", err)
	}
}

func TestServeUntilSIGTERM(t *testing.T) {
	certs := t.TempDir()
	client, err := servertest.MutualTLS(certs)
	if err != nil {
		t.Fatal(err)
	}
	p := startServing(t, "TLS_SERVER_CERTS_DIR="+certs)

	if got := p.call(t, credentials.NewTLS(client)); got != codes.OK {
		t.Errorf("a client with the certificate gets %s", got)
	}
	anonymous := client.Clone()
	anonymous.Certificates = nil
	for _, with := range []credentials.TransportCredentials{credentials.NewTLS(anonymous), insecure.NewCredentials()} {
		if got := p.call(t, with); got != codes.Unavailable {
			t.Errorf("a client without the certificate gets %s over %s", got, with.Info().SecurityProtocol)
		}
	}
	if page := p.metrics(t); !strings.Contains(page, "function_gke_call_duration_seconds_count") {
		t.Errorf("the metrics lack the calls' duration:\n%s", page)
	}
	p.terminate(t)
}

func TestWatchUntilSIGTERM(t *testing.T) {
	api := kubetest.Start(t, kubetest.Clusters)
	api.Put(map[string]any{"apiVersion": kubetest.Clusters.APIVersion, "kind": kubetest.Clusters.Name, "metadata": map[string]any{"name": "a"}})
	p := startServing(t, "KUBECONFIG="+api.Kubeconfig, "--watch", "--insecure")

	// If the count never comes, mainCommand ends the process, and the next scrape fails.
	for !strings.Contains(p.metrics(t), "\nfunction_gke_watched_resources 1\n") {
		time.Sleep(10 * time.Millisecond)
	}
	if got := p.call(t, insecure.NewCredentials()); got != codes.OK {
		t.Errorf("a call gets %s", got)
	}
	p.terminate(t)
}
