//go:build release && linux

package xpkg_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/resource"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/manifest"
)

func checkServes(t *testing.T, binary string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()

	if got := string(must(exec.CommandContext(ctx, binary, "--version").Output())(t)); !strings.Contains(got, version) {
		t.Errorf("--version prints %q, want %q in it", got, version)
	}

	// The working folder and the environment are as empty as the container's.
	dir := t.TempDir()
	socket := filepath.Join(dir, "grpc")
	function := exec.CommandContext(ctx, binary, "--insecure", "--network=unix", "--address="+socket, "--metrics-address=")
	function.Dir, function.Env, function.Stderr = dir, []string{}, t.Output()
	if err := function.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		cancel()
		_ = function.Wait()
	}()

	conn := must(grpc.NewClient("unix:"+socket, grpc.WithTransportCredentials(insecure.NewCredentials())))(t)
	defer conn.Close()
	rsp := must(fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(ctx, &fnv1.RunFunctionRequest{
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: resource.MustStructJSON(`{
			"apiVersion": "platform.example.com/v1alpha1", "kind": "KubernetesCluster", "metadata": {"name": "orders"}
		}`)}},
		Desired: &fnv1.State{Resources: map[string]*fnv1.Resource{"cluster": {Resource: resource.MustStructJSON(`{
			"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster",
			"spec": {"forProvider": {"location": "us-east1"}}
		}`)}}},
	}, grpc.WaitForReady(true)))(t)

	// The zones show that the embedded table came along.
	cluster := &unstructured.Unstructured{Object: rsp.GetDesired().GetResources()["cluster"].GetResource().AsMap()}
	want := []any{"us-east1-b", "us-east1-c", "us-east1-d"}
	if diff := cmp.Diff(want, manifest.Field(cluster, "spec.forProvider.nodeLocations")); diff != "" {
		t.Errorf("zones (-want +got):\n%s\nresults: %v", diff, rsp.GetResults())
	}
}
