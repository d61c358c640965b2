//go:build release

package guides_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/test/support/manifest"
)

func TestSeparateComposites(t *testing.T) {
	guide := readPage(t, "separate-composites.md")
	example := files{}
	for _, name := range []string{"functions.yaml", "environment.yaml", "compositions/network.yaml", "compositions/cluster.yaml"} {
		example[name] = read(t, root, "example/platform", name)
	}
	if reference := guide.block(t, "text", "networkRef"); strings.Count(example["compositions/cluster.yaml"], reference) != 2 {
		t.Errorf("the example's Subnetwork and Cluster don't both have %s", reference)
	}

	composites := strings.Split(guide.block(t, "yaml", "XNetwork"), "---\n")
	if len(composites) != 3 {
		t.Fatalf("the page has %d composites, want a cluster, its network and another cluster", len(composites))
	}
	example["steps/1-early.yaml"] = composites[0]
	example["steps/2-network.yaml"] = composites[1]
	example["steps/3-again.yaml"] = composites[0]
	example["steps/4-other.yaml"] = composites[2]
	outputs := mustRender(t, example)

	early := outputs["1-early"]
	early.wantReason(t, "Waiting")
	if !early.isPaused(t, "Subnetwork") || !early.isPaused(t, "Cluster") {
		t.Error("a resource was let go before its network existed")
	}

	var got [][]string
	for _, r := range []rendering{outputs["3-again"], outputs["4-other"]} {
		r.wantReason(t, "Allocated")
		master, _ := manifest.Field(r.resource(t, "Cluster"), "spec.forProvider.privateClusterConfig.masterIpv4CidrBlock").(string)
		got = append(got, append([]string{r.resource(t, "XCluster").GetName(), master}, r.subnetRanges(t)...))
	}
	if diff := cmp.Diff(guide.table(t, "Composite"), got); diff != "" {
		t.Errorf("-shown +rendered:\n%s", diff)
	}
}

func TestASubnetworkInTheNetworksComposite(t *testing.T) {
	guide := readPage(t, "separate-composites.md")
	dir := files{"subnetwork.yaml": guide.block(t, "yaml", "kind: Subnetwork"), "input.yaml": guide.block(t, "yaml", "kind: Input")}.write(t)
	if output, err := shell(t, buildCommand(t), dir, "function-gke plan --input input.yaml subnetwork.yaml > planned.yaml"); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	planned := rendering(manifest.Parse(t, []byte(read(t, dir, "planned.yaml"))))
	if diff := cmp.Diff([]string{"10.0.0.0/22", "10.64.0.0/18", "10.65.0.0/16"}, planned.subnetRanges(t)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
