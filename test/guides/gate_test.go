//go:build release

package guides_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func cluster(name, location, master string) string {
	return fmt.Sprintf(`{"apiVersion": "container.gcp.upbound.io/v1beta2", "kind": "Cluster", "metadata": {"name": %q},
		"spec": {"forProvider": {"location": %q, "network": "prod", "initialNodeCount": 1, "enableAutopilot": true,
		"privateClusterConfig": {"enablePrivateNodes": true, "masterIpv4CidrBlock": %q}}}}`, name, location, master)
}

func list(items ...string) string {
	return `{"apiVersion": "v1", "kind": "List", "items": [` + strings.Join(items, ",") + `]}`
}

const terraformsSubnet = `[{"kind": "compute#subnetwork", "name": "theirs", "region": "europe-west1", "ipCidrRange": "172.20.2.0/24",
	"network": "https://www.googleapis.com/compute/v1/projects/p/global/networks/prod"}]`

func TestCIGate(t *testing.T) {
	const region, export, added = "europe-west1", "fleet/managed.json", "resources/new.json"
	guide, bin := readPage(t, "ci-gate.md"), buildCommand(t)
	addressPlan := read(t, root, "example/platform/environment.yaml")
	running := cluster("billing", region, "172.20.0.0/28")

	run := func(t *testing.T, changes files) (dir, log string, err error) {
		t.Helper()
		repository := files{
			"gate.sh":           replace(t, guide.block(t, "bash", "function-gke"), "composition.yaml)", "composition.yaml --environment address-plan.yaml)"),
			"composition.yaml":  read(t, root, "example/platform/compositions/cluster.yaml"),
			"address-plan.yaml": addressPlan,
			export:              list(running),
			added:               cluster("orders", region, "/28"),
		}
		maps.Copy(repository, changes)
		dir = repository.write(t)
		log, err = shell(t, bin, dir, "bash gate.sh")
		return dir, log, err
	}
	wantIn := func(t *testing.T, text string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("want %q in:\n%s", part, text)
			}
		}
	}

	t.Run("Passes", func(t *testing.T) {
		dir, log, err := run(t, nil)
		if err != nil {
			t.Fatalf("%v\n%s", err, log)
		}
		wantIn(t, read(t, dir, "planned.yaml"), "172.20.0.16/28")
		wantIn(t, read(t, dir, "address-map.html"), "<svg", "billing")
	})

	t.Run("AFailedExportOfGcloudsFails", func(t *testing.T) {
		_, log, err := run(t, files{"fleet/subnets.json": ""})
		if err == nil {
			t.Error("the gate passed")
		}
		wantIn(t, log, "fleet/subnets.json", "missing or empty")
	})

	overlap := list(running, cluster("search", region, "172.20.0.0/28"))
	t.Run("AFailureLeavesTheMapAndRunsTheRest", func(t *testing.T) {
		dir, _, _ := run(t, files{export: overlap})
		wantIn(t, read(t, dir, "address-map.html"), "<svg", "billing", "search")
		wantIn(t, read(t, dir, "planned.yaml"), "172.20.0.16/28")
	})

	faults := map[string]files{
		"RangeConflict":    {added: cluster("orders", region, "172.20.0.0/28")},
		"PoolFull":         {"address-plan.yaml": replace(t, addressPlan, "172.20.0.0/22", "172.20.0.0/28"), added: running},
		"UnknownNetwork":   {"address-plan.yaml": replace(t, addressPlan, "name: prod", "name: prdo")},
		"PublicRange":      {"address-plan.yaml": replace(t, addressPlan, "172.20.0.0/22", "172.32.0.0/22")},
		"Unseen":           {"fleet/subnets.json": terraformsSubnet},
		"warning:":         {added: cluster("billing", region, "172.20.1.0/28")},
		"InvalidResource":  {added: cluster("orders", region+"-b", "/28")},
		"found 1 overlap":  {export: overlap},
		"invalid input":    {"address-plan.yaml": replace(t, addressPlan, "172.20.0.0/22", "172.20.0.1/22")},
		"missing or empty": {export: `{"apiVersion": "v1", "kind": "List", "items": []}`},
	}
	rows := guide.table(t, "Fault")
	if len(rows) != len(faults) {
		t.Errorf("the page lists %d faults, want %d", len(rows), len(faults))
	}
	for _, row := range rows {
		logged := strings.Trim(row[1], "`")
		t.Run(logged, func(t *testing.T) {
			_, log, err := run(t, faults[logged])
			if err == nil {
				t.Errorf("the gate passed: %s", row[0])
			}
			wantIn(t, log, logged)
		})
	}
}
