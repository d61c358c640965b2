package gcp

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/api/container/v1"

	"function-gke/test/support/gcptest"
)

// filled returns a value of one of the API's types with every field set, and one entry in each list.
func filled(of reflect.Type, depth int) any {
	switch of.Kind() {
	case reflect.Pointer:
		return filled(of.Elem(), depth)
	case reflect.Slice:
		return []any{filled(of.Elem(), depth)}
	case reflect.Bool:
		return true
	case reflect.Float64:
		return 0.5
	case reflect.String:
		return "text"
	case reflect.Struct:
		object := map[string]any{}
		for field := range of.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "-" && depth > 0 {
				object[name] = filled(field.Type, depth-1)
			}
		}
		return object
	}
	return nil
}

func TestTheMaskOfClustersHasAllThatIsReadAndNoMore(t *testing.T) {
	whole, _ := filled(reflect.TypeFor[container.Cluster](), 3).(map[string]any)
	// GKE refuses a mask with a field that it doesn't have.
	flat := entry(maps.Clone(whole))
	flat["nodePools"] = map[string]any(flat.list("nodePools")[0])
	for _, path := range clusterPaths() {
		if !flat.has(path) {
			t.Errorf("a cluster has no %s", path)
		}
	}

	whole["status"] = "STOPPING"
	server := gcptest.Start(t)
	server.Add("p", gcptest.Item(whole).With("kind", gcptest.Cluster("", "", "", "")["kind"]))
	found, err := accountAt(t, server, server.URL).Read(t.Context(), Scope{Project: "p", OnlyClusters: true})
	if err != nil || len(found.Records) != 1 || server.Calls() != 1 {
		t.Fatalf("%d calls gave %d records and %v", server.Calls(), len(found.Records), err)
	}
	whole["nodePools"] = []any{map[string]any{"name": "text", "networkConfig": map[string]any{"podIpv4CidrBlock": "text", "podRange": "text", "subnetwork": "text", "podIpv4RangeUtilization": 0.5}}}
	if diff := cmp.Diff(cluster(whole)[0].Utilization, found.Records[0].Utilization); diff != "" || len(found.Records[0].Utilization.Shares) == 0 {
		t.Errorf("the utilization is %v, and (-whole +masked):\n%s", found.Records[0].Utilization, diff)
	}
	if diff := cmp.Diff(cluster(whole)[0].Object(), found.Records[0].Object()); diff != "" || !found.Records[0].Deleting {
		t.Errorf("Deleting is %t, and (-whole +masked):\n%s", found.Records[0].Deleting, diff)
	}
	if slices.ContainsFunc(clusterPaths(), func(path string) bool { return strings.HasPrefix(path, "masterAuth") }) {
		t.Error("the mask asks for the cluster's credentials")
	}
}

func TestWhoseGKEIsDisabled(t *testing.T) {
	server := gcptest.Start(t)
	// The key is of the project p.
	for _, tc := range []struct{ project, consumer, want string }{
		{"p", "123", ""},
		{"other", "other", ""},
		{"other", "123", "disabled there or in the credential's project"},
		{"p", "billed", "disabled in the credential's project"},
		{"p", gcloudsProject, "a quota project"},
	} {
		api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusForbidden)
			_, _ = fmt.Fprintf(w, `{"error": {"code": 403, "details": [{"reason": "SERVICE_DISABLED", "metadata": {"consumer": "projects/%s"}}]}}`, tc.consumer)
		}))
		found, err := accountAt(t, server, api.URL).Read(t.Context(), Scope{Project: tc.project, OnlyClusters: true})
		if err != nil || (found.NoClusters == nil) != (tc.want == "") || !strings.Contains(fmt.Sprint(found.NoClusters), tc.want) {
			t.Errorf("%v gave %v and %v", tc, found.NoClusters, err)
		}
		api.Close()
	}
}

func TestMissingZonesAreAPartialAnswer(t *testing.T) {
	for text, want := range map[string]bool{`{"missingZones": ["us-east1-b"]}`: true, `{"missingZones": [], "clusters": []}`: false, `{}`: false} {
		var answer map[string]any
		if err := json.Unmarshal([]byte(text), &answer); err != nil {
			t.Fatal(err)
		}
		if _, _, ok := Read(answer); !ok || IsPartial(answer) != want {
			t.Errorf("%s: ok is %t, and partial %t", text, ok, IsPartial(answer))
		}
	}
}
