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
	"function-gke/test/support/prototest"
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
	p.metricsURL = "http://" + p.logged(t, "Serving metrics").Address + "/metrics"
	p.address = p.logged(t, "Serving the function").Address
	return p
}

type logLine struct{ Msg, Address, Range, Cause string }

// logged reads the log up to a line whose message starts with some words.
func (p process) logged(t *testing.T, message string) logLine {
	t.Helper()
	for p.log.Scan() {
		t.Log(p.log.Text())
		var line logLine
		if err := json.Unmarshal(p.log.Bytes(), &line); err != nil {
			t.Errorf("a line of the log isn't JSON: %v", err)
		}
		if strings.HasPrefix(line.Msg, message) {
			return line
		}
	}
	t.Fatalf("the log ends without %q", message)
	return logLine{}
}

func (p process) call(t *testing.T, with credentials.TransportCredentials, req *fnv1.RunFunctionRequest) codes.Code {
	t.Helper()
	conn, err := grpc.NewClient(p.address, grpc.WithTransportCredentials(with))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	_, err = fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), req)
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
	p.logged(t, "Stopping once the calls under way have finished")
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

	if got := p.call(t, credentials.NewTLS(client), &fnv1.RunFunctionRequest{}); got != codes.OK {
		t.Errorf("a client with the certificate gets %s", got)
	}
	anonymous := client.Clone()
	anonymous.Certificates = nil
	for _, with := range []credentials.TransportCredentials{credentials.NewTLS(anonymous), insecure.NewCredentials()} {
		if got := p.call(t, with, &fnv1.RunFunctionRequest{}); got != codes.Unavailable {
			t.Errorf("a client without the certificate gets %s over %s", got, with.Info().SecurityProtocol)
		}
	}
	if page := p.metrics(t); !strings.Contains(page, "function_gke_call_duration_seconds_count") {
		t.Errorf("the metrics lack the calls' duration:\n%s", page)
	}
	p.terminate(t)
}

const newCluster = `{
	"input": {"apiVersion": "gke.fn.crossplane.io/v1beta1", "kind": "Input", "reservation": "Immediate"},
	"desired": {"resources": {"c": {"resource": {
		"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster",
		"spec": {"forProvider": {"location": "us-east1", "privateClusterConfig": {"enablePrivateNodes": true}}}
	}}}}
}`

func TestWatchUntilSIGTERM(t *testing.T) {
	api := kubetest.Start(t, kubetest.Clusters)
	api.Put(map[string]any{
		"apiVersion": kubetest.Clusters.APIVersion, "kind": kubetest.Clusters.Name, "metadata": map[string]any{"name": "a"},
		"spec": map[string]any{"forProvider": map[string]any{"privateClusterConfig": map[string]any{"masterIpv4CidrBlock": "172.16.0.0/28"}}},
	})
	p := startServing(t, "KUBECONFIG="+api.Kubeconfig, "--watch", "--insecure")

	// If it never gets ready, mainCommand ends the process, and the next scrape fails.
	for !strings.Contains(p.metrics(t), "\nfunction_gke_watch_ready 1\n") {
		time.Sleep(10 * time.Millisecond)
	}
	// The request has no fleet, so only the watch can tell that the first block is taken.
	if got := p.call(t, insecure.NewCredentials(), prototest.Request(t, newCluster)); got != codes.OK {
		t.Fatalf("a call gets %s", got)
	}
	if got := p.logged(t, "Allocated a range").Range; got != "172.16.0.16/28" {
		t.Errorf("it allocated %s, want the second block", got)
	}

	// A fault is when a library would write to standard error by itself.
	api.Forbid(kubetest.Clusters)
	if got := p.logged(t, "Not allowed to list and watch").Cause; got != "forbidden" {
		t.Errorf("the cause is %q, want forbidden", got)
	}
	p.terminate(t)
}
