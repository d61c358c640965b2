package zones

import (
	"slices"
	"testing"
)

func TestBuiltInTable(t *testing.T) {
	catalog := NewCatalog(nil)
	if len(catalog) < 43 {
		t.Errorf("the table has %d regions, and GCP has at least 43", len(catalog))
	}
	for region, listed := range catalog {
		zones, _ := catalog.Zones(region, nil)
		if IsZone(region) || len(zones) < 3 || !slices.Equal(zones, listed) {
			t.Errorf("%s: %v must be three or more zones, sorted, none twice and none an AI zone", region, listed)
		}
		for _, zone := range zones {
			if !InRegion(zone, region) {
				t.Errorf("%s isn't in %s", zone, region)
			}
		}
	}
}

func TestOverridesDoNotLeak(t *testing.T) {
	NewCatalog(map[string][]string{"us-east1": {"us-east1-z"}}).Zones("us-central1", []string{"us-central1-a"})
	catalog := NewCatalog(nil)
	if catalog["us-east1"][0] != "us-east1-b" || catalog["us-central1"][0] != "us-central1-a" {
		t.Error("one input changed the table for the next")
	}
}
