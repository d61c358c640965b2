package install_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/checkout"
	"function-gke/test/support/manifest"
)

// declaredPorts are those that Crossplane, from 1.17 to 2.4, declares on a function's container.
var declaredPorts = map[string]string{"metrics": "8080", "grpc": "9443"}

func readPodMonitor(t *testing.T) *unstructured.Unstructured {
	t.Helper()
	return manifest.Read(t, filepath.Join(checkout.Root(t), "deploy", "podmonitor.yaml"))[0]
}

func TestPodMonitorScrapesTheDefaultPort(t *testing.T) {
	help, err := checkout.Run(t, nil, checkout.Binary(t), "serve", "--help")
	if err != nil {
		t.Fatal(err)
	}
	// With a host in the address, Prometheus might not reach it at the pod's IP.
	served := regexp.MustCompile(`--metrics-address=":(\d+)"`).FindStringSubmatch(help)
	if served == nil {
		t.Fatalf("the metrics have no default port on every interface:\n%s", help)
	}

	endpoints, _ := manifest.Field(readPodMonitor(t), "spec.podMetricsEndpoints").([]any)
	if len(endpoints) != 1 {
		t.Fatalf("got the endpoints %v, want one", endpoints)
	}
	name, _, _ := unstructured.NestedString(endpoints[0].(map[string]any), "port")
	if declaredPorts[name] != served[1] {
		t.Errorf("the PodMonitor scrapes the port named %q, which isn't %s among Crossplane's %v", name, served[1], declaredPorts)
	}
}

func TestPodMonitorSelectsTheFunctionOfTheDocs(t *testing.T) {
	monitor := readPodMonitor(t)
	for _, function := range shownInInstall(t, "Function") {
		want := map[string]any{"matchLabels": map[string]any{"pkg.crossplane.io/function": function.GetName()}}
		if diff := cmp.Diff(want, manifest.Field(monitor, "spec.selector")); diff != "" {
			t.Errorf("selector: -want, +got:\n%s", diff)
		}
	}
	if got := monitor.GetNamespace(); got != "crossplane-system" {
		t.Errorf("a PodMonitor finds only the pods of its own namespace, and that is %q, not Crossplane's", got)
	}
}
