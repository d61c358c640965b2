package gke

import (
	"regexp"
	"strings"
	"testing"
)

func TestParseName(t *testing.T) {
	for _, tc := range []struct {
		role    Role
		spelled string
		want    Name
	}{
		{Network, "vpc", Name{Name: "vpc"}},
		{Network, "global/networks/vpc", Name{Name: "vpc"}},
		{Network, "projects/p/global/networks/vpc", Name{Project: "p", Name: "vpc"}},
		{Network, "/projects/p/global/networks/vpc/", Name{Project: "p", Name: "vpc"}},
		{Network, "projects/p/locations/global/networks/vpc", Name{Project: "p", Name: "vpc"}},
		{Network, "https://www.googleapis.com/compute/beta/projects/example.com:p/global/networks/vpc", Name{Project: "example.com:p", Name: "vpc"}},
		{Network, "projects/projects/global/networks/networks", Name{Project: "projects", Name: "networks"}},
		{Subnetwork, "projects/regions/regions/us-east1/subnetworks/s", Name{Project: "regions", Location: "us-east1", Name: "s"}},
		{Subnetwork, "us-east1/s", Name{}},
		{Cluster, "https://container.googleapis.com/v1/projects/p/zones/us-east1-b/clusters/c", Name{Project: "p", Location: "us-east1-b", Name: "c"}},
		{Network, "projects/p/regions/us-east1/subnetworks/s", Name{}},
		{Network, "", Name{}},
		{Network, "///", Name{}},
	} {
		if got, ok := ParseName(tc.role, tc.spelled); got != tc.want || ok != (tc.want != Name{}) {
			t.Errorf("ParseName(%s, %q) = %+v, %t, want %+v", tc.role, tc.spelled, got, ok, tc.want)
		}
	}
}

// FuzzNetworkName checks that any text is read without a panic, and that every
// spelling of one network is read alike.
func FuzzNetworkName(f *testing.F) {
	f.Add("p", "vpc")
	f.Add("locations", "global")
	f.Add("projects/p/global/networks/n", "https://x/projects//networks/ ")
	plain := regexp.MustCompile(`^[a-z0-9.:-]+$`)
	f.Fuzz(func(t *testing.T, project, network string) {
		for _, role := range []Role{Network, Subnetwork, Cluster} {
			if name, ok := ParseName(role, project+network); ok && (name.Name == "" || strings.Contains(name.Project+name.Location+name.Name, "/")) {
				t.Errorf("ParseName(%s, %q) = %+v", role, project+network, name)
			}
		}
		if !plain.MatchString(project) || !plain.MatchString(network) {
			return
		}
		for _, prefix := range []string{"", "/", "https://www.googleapis.com/compute/v1/", "//compute.googleapis.com/"} {
			spelled := prefix + "projects/" + project + "/global/networks/" + network
			if got, _ := ParseName(Network, spelled); got != (Name{Project: project, Name: network}) {
				t.Errorf("ParseName(%q) = %+v", spelled, got)
			}
		}
	})
}
