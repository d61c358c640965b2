package bigcluster

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNew(t *testing.T) {
	encoded, err := json.Marshal(New("cluster-0001", "team", "shared", "172.18.1.32/28"))
	if err != nil {
		t.Fatal(err)
	}
	if size := len(encoded); size < 22_500 || size > 23_999 {
		t.Errorf("the cluster has %d bytes of JSON, want about 23 KB", size)
	}
	for _, want := range []string{
		`"name":"cluster-0001"`,
		`"namespace":"team"`,
		`"network":"shared"`,
		`"network":"projects/example-project/global/networks/shared"`,
		`"masterIpv4CidrBlock":"172.18.1.32/28"`,
		`"clusterIpv4Cidr":"242.1.32.0/20"`,
		`"f:masterIpv4CidrBlock":{}`,
	} {
		if !strings.Contains(string(encoded), want) {
			t.Errorf("the cluster lacks %s", want)
		}
	}
	if strings.Contains(string(encoded), "$") {
		t.Error("a placeholder is left")
	}
}

func TestMasterRange(t *testing.T) {
	got := []string{MasterRange(0), MasterRange(17), MasterRange(4095), MasterRange(4096)}
	want := []string{"172.16.0.0/28", "172.16.1.16/28", "172.16.255.240/28", "172.18.0.0/28"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("MasterRange(): -want, +got:\n%s", diff)
	}
}
