//go:build recorded

package gcp

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/fleet"
	"function-gke/test/support/gcptest"
)

// The answers are gcpdiag's: see CONTRIBUTING.md.
func TestRecordedAnswersReadTheSameFromTheAPIAndFromFiles(t *testing.T) {
	dir := os.Getenv("GCP_ANSWERS")
	files := map[string]string{"subnetworks": "compute-subnetworks-aggregated.json", "routes": "compute-network-routes.json", "getRouterStatus": "router-status.json"}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch call := path.Base(r.URL.Path); call {
		case "routers":
			_, _ = w.Write([]byte(`{"items": {"regions/r": {"routers": [{"name": "a", "region": "r", "bgpPeers": [{}]}]}}}`))
		case "addresses", "internalRanges", "clusters":
			_, _ = w.Write([]byte(`{}`))
		default:
			http.ServeFile(w, r, filepath.Join(dir, files[call]))
		}
	}))
	defer api.Close()
	fromAPI, err := accountAt(t, gcptest.Start(t), api.URL).Read(t.Context(), Scope{Project: "gcpdiag-gke1-aaaa"})
	if err != nil {
		t.Fatal(err)
	}

	var fromFiles []*fleet.Record
	for _, name := range []string{files["subnetworks"], files["routes"], files["getRouterStatus"], "compute-addresses.json", "compute-network-default.json"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		var answer map[string]any
		if err != nil || json.Unmarshal(data, &answer) != nil {
			t.Fatalf("cannot read %s: %v", name, err)
		}
		records, unread, ok := Read(answer)
		if unread != "" || !ok {
			t.Errorf("%s isn't understood", name)
		}
		fromFiles = append(fromFiles, records...)
	}

	got := ranges(fromAPI.Records)
	if diff := cmp.Diff(ranges(fromFiles), got); diff != "" {
		t.Errorf("(-files +API):\n%s", diff)
	}
	for _, want := range []string{
		"nodes 10.182.0.0/20 in gcpdiag-gke1-aaaa/default", "subnet 10.1.3.0/24 in gcpdiag-gke1-aaaa/cross-region-vpc", "routed 172.17.15.0/24 in gcpdiag-interconnect1-aaaa/default",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, strings.Join(got, "\n"))
		}
	}
}
