package gcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"function-gke/internal/fleet"
	"function-gke/test/support/gcptest"
)

func accountAt(t *testing.T, server *gcptest.Server, endpoint string) Account {
	t.Helper()
	server.Setenv(t)
	account := Account{Credential: Credential{IsGiven: true, Key: server.Key("p")}}
	if err := account.Endpoint.UnmarshalText([]byte(endpoint)); err != nil {
		t.Fatal(err)
	}
	return account
}

// ranges has a line for each range of the records.
func ranges(records []*fleet.Record) (lines []string) {
	ledger := fleet.New(records...)
	for _, r := range records {
		network := ledger.NetworkOf(r).InGCP()
		for _, held := range r.Ranges() {
			lines = append(lines, fmt.Sprintf("%s %s in %s/%s", held.Use, held.Prefix, network.Project, network.Name))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestEveryPageOfEveryList(t *testing.T) {
	server := gcptest.Start(t)
	server.SetPageSize(1)
	var want []string
	for i := range 3 {
		cidr := func(n int) string { return fmt.Sprintf("10.%d.%d.0/24", n, i) }
		name, region := fmt.Sprint("n", i), fmt.Sprint("region", i)
		server.Add("p",
			gcptest.Subnet("vpc", region, name, cidr(0)).Secondary("pods", cidr(1)), gcptest.PeerRoute("vpc", name, cidr(2)), gcptest.StaticRoute("vpc", "s"+name, cidr(3)),
			gcptest.Address("vpc", name, cidr(4)), gcptest.InternalRange("vpc", name, cidr(5)), gcptest.Router("vpc", region, name, cidr(6)),
			gcptest.PeerRoute("vpc", "custom"+name, cidr(7)).With("routeType", "STATIC"),
			gcptest.InternalRange("gone", "o"+name, cidr(8)).With("rangeStatus", "OBSOLETE"), gcptest.Router("vpc", region, "nat").With("bgpPeers", nil).With("nats", []any{map[string]any{}}),
		)
		for n, use := range []string{"nodes", "secondary", "peered", "routed", "reserved", "reserved", "routed", "routed"} {
			want = append(want, fmt.Sprintf("%s %s in p/vpc", use, cidr(n)))
		}
	}
	slices.Sort(want)
	found, err := accountAt(t, server, server.URL).Read(t.Context(), Scope{Project: "p"})
	if diff := cmp.Diff(want, ranges(found.Records)); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	if asked := server.Calls(gcptest.GetRouterStatus); asked != 3 {
		t.Errorf("%d routers were asked, but three have BGP", asked)
	}
}

func TestALearnedRouteIsOneRecordForEachNetworkAndDestination(t *testing.T) {
	const both, own = "10.0.0.0/24", "10.1.0.0/24"
	server := gcptest.Start(t)
	server.Add("p",
		gcptest.Router("vpc", "r", "a", both, both), gcptest.Router("vpc", "s", "b", both, own, both), gcptest.Router("other", "r", "c", both),
		gcptest.PeerRoute("vpc", "peer", both), gcptest.StaticRoute("vpc", "tunnel-1", both), gcptest.StaticRoute("vpc", "tunnel-2", both),
	)
	describe := func(records []*fleet.Record) (lines []string) {
		for _, r := range records {
			lines = append(lines, fmt.Sprint(r.InGCP.Name, ranges([]*fleet.Record{r})))
		}
		return slices.Sorted(slices.Values(lines))
	}

	found, err := accountAt(t, server, server.URL).Read(t.Context(), Scope{Project: "p"})
	want := []string{
		"learned-10.0.0.0/24[routed 10.0.0.0/24 in p/other]", "learned-10.0.0.0/24[routed 10.0.0.0/24 in p/vpc]", "learned-10.1.0.0/24[routed 10.1.0.0/24 in p/vpc]",
		"peer[peered 10.0.0.0/24 in p/vpc]", "tunnel-1[routed 10.0.0.0/24 in p/vpc]", "tunnel-2[routed 10.0.0.0/24 in p/vpc]",
	}
	if diff := cmp.Diff(want, describe(found.Records)); diff != "" || err != nil {
		t.Errorf("from the API: %v (-want +got):\n%s", err, diff)
	}

	to := func(cidr string) any { return map[string]any{"destRange": cidr} }
	records, _, _ := Read(map[string]any{"result": map[string]any{
		"network": "projects/p/global/networks/vpc", "bestRoutes": []any{to(both), to(both)}, "bestRoutesForRouter": []any{to(own), to(both)},
	}})
	if diff := cmp.Diff(want[1:3], describe(records)); diff != "" {
		t.Errorf("from a file (-want +got):\n%s", diff)
	}
}

func TestEachCallsFailureIsNamed(t *testing.T) {
	server := gcptest.Start(t)
	server.SetPageSize(1)
	server.Add("p", gcptest.Router("vpc", "r", "a", "10.0.0.0/24"), gcptest.Subnet("vpc", "r", "a", "10.1.0.0/24"), gcptest.Subnet("vpc", "r", "b", "10.2.0.0/24"))
	account := accountAt(t, server, server.URL)
	for _, method := range gcptest.APIMethods {
		for fault, want := range map[gcptest.Fault]string{
			gcptest.Denied: "denied", gcptest.Quota: "quota", gcptest.Unavailable: "503", gcptest.Partial: "partial", gcptest.Perimeter: "VPC Service Controls", gcptest.NotEnabled: "Compute Engine API is disabled",
		} {
			switch {
			case fault == gcptest.Partial && method == gcptest.GetRouterStatus, fault == gcptest.Denied && method == gcptest.ListClusters:
				continue
			case fault == gcptest.NotEnabled && (method == gcptest.ListInternalRanges || method == gcptest.ListClusters):
				continue
			}
			server.Recover()
			server.Fail(fault, method)
			found, err := account.Read(t.Context(), Scope{Project: "p"})
			if text := fmt.Sprint(err); found.Records != nil || !strings.HasPrefix(text, string(method)+" (permission ") || !strings.Contains(text, want) {
				t.Errorf("%s, %s: got %d records and %v", method, want, len(found.Records), err)
			}
		}
	}

	server.Recover()
	server.Fail(gcptest.NotEnabled, gcptest.ListInternalRanges, gcptest.ListClusters)
	if found, err := account.Read(t.Context(), Scope{Project: "p"}); len(ranges(found.Records)) != 3 || err != nil || found.NoClusters != nil {
		t.Errorf("with two APIs disabled, got %v and %v", ranges(found.Records), err)
	}

	server.Fail(gcptest.Hang)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := account.Read(ctx, Scope{Project: "p"}); !strings.Contains(fmt.Sprint(err), "timed out") {
		t.Errorf("a call that hangs gave %v", err)
	}
}

func TestAnswersThatAreNotTheAPIs(t *testing.T) {
	server := gcptest.Start(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") }))
	defer elsewhere.Close()
	answer := func(code int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", elsewhere.URL)
			w.WriteHeader(code)
			_, _ = io.WriteString(w, body)
		}
	}
	for want, handler := range map[string]http.HandlerFunc{
		"HTTP 302":                             answer(http.StatusFound, ""),
		"can't be read":                        answer(http.StatusOK, "<html>"),
		"an answer that can't be read":         answer(http.StatusOK, "null"),
		"a quota project":                      answer(http.StatusForbidden, `{"error": {"code": 403, "details": [{"reason": "SERVICE_DISABLED", "metadata": {"consumer": "projects/764086051850"}}]}}`),
		"serviceusage.services.use":            answer(http.StatusForbidden, `{"error": {"code": 403, "details": [{"reason": "USER_PROJECT_DENIED"}]}}`),
		"VPC Service Controls":                 answer(http.StatusForbidden, `{"error": {"code": 403, "errors": [{"reason": "vpcServiceControls"}]}}`),
		"an ingress rule":                      answer(http.StatusForbidden, `{"error": {"code": 403, "message": "Request is prohibited by organization's policy. vpcServiceControlsUniqueIdentifier: x"}}`),
		"couldn't connect":                     func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"disabled in the credential's project": answer(http.StatusForbidden, `{"error": {"code": 403, "details": [{"reason": "SERVICE_DISABLED", "metadata": {"consumer": "projects/other"}}]}}`),
	} {
		api := httptest.NewServer(handler)
		if _, err := accountAt(t, server, api.URL).Read(t.Context(), Scope{Project: "p"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		api.Close()
	}
}

func TestOnlyAPassingErrorIsTriedAgain(t *testing.T) {
	server := gcptest.Start(t)
	account := accountAt(t, server, server.URL)
	for name, tc := range map[string]struct {
		method gcptest.Method
		faults []gcptest.Fault
		calls  int
		fails  string
	}{
		"Passing":   {gcptest.ListRoutes, []gcptest.Fault{gcptest.Unavailable, gcptest.Quota, gcptest.Partial}, 4, ""},
		"Dropped":   {gcptest.ListClusters, []gcptest.Fault{gcptest.Dropped}, 2, ""},
		"NoToken":   {gcptest.Token, []gcptest.Fault{gcptest.Unavailable}, 2, ""},
		"Lasting":   {gcptest.ListRoutes, slices.Repeat([]gcptest.Fault{gcptest.Unavailable}, 9), tries, "HTTP 503"},
		"Denied":    {gcptest.ListRoutes, []gcptest.Fault{gcptest.Denied}, 1, "denied"},
		"Perimeter": {gcptest.ListRoutes, []gcptest.Fault{gcptest.Perimeter}, 1, "VPC Service Controls"},
	} {
		server.Recover()
		server.FailNext(tc.method, tc.faults...)
		before := server.Calls(tc.method)
		_, err := account.ReadWithRetries(t.Context(), Scope{Project: "p"}, 0)
		if calls := server.Calls(tc.method) - before; calls != tc.calls || (err == nil) != (tc.fails == "") || !strings.Contains(fmt.Sprint(err), tc.fails) {
			t.Errorf("%s: %d calls ended in %v", name, calls, err)
		}
	}
}

func TestAProjectIsCheckedBeforeAnyCall(t *testing.T) {
	server := gcptest.Start(t)
	account := accountAt(t, server, server.URL)
	for _, project := range []string{"", "..", "p/../q", "p?x", "p#", "p%2f", "P", "p q", "p\n"} {
		if _, err := account.Read(t.Context(), Scope{Project: project}); !strings.Contains(fmt.Sprint(err), "is no project's ID") || server.Calls(gcptest.Token) > 0 {
			t.Errorf("%q gave %v", project, err)
		}
	}
	if _, err := account.Read(t.Context(), Scope{Project: "example.com:old"}); err != nil {
		t.Errorf("a project with a domain gave %v", err)
	}
}

func TestDefaultCredentials(t *testing.T) {
	server := gcptest.Start(t)
	account := accountAt(t, server, server.URL)
	account.Credential = Credential{}
	t.Setenv("HOME", t.TempDir()) // gcloud's file would come before the metadata server.

	for _, file := range []string{os.Getenv("GOOGLE_APPLICATION_CREDENTIALS"), ""} {
		t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", file)
		project, err := account.Project()
		if _, readErr := account.Read(t.Context(), Scope{Project: "p"}); project != gcptest.DefaultProject || err != nil || readErr != nil {
			t.Errorf("with the file %q, got the project %q, %v and %v", file, project, err, readErr)
		}
	}
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", t.TempDir()+"/missing.json")
	if _, err := account.Read(t.Context(), Scope{Project: "p"}); !strings.Contains(fmt.Sprint(err), "Workload Identity") {
		t.Errorf("without credentials, got %v", err)
	}
}

func TestTheQuotaProjectIsNamed(t *testing.T) {
	server := gcptest.Start(t)
	var named atomic.Value
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		named.Store(r.Header.Get("X-Goog-User-Project"))
		_, _ = io.WriteString(w, "{}")
	}))
	defer api.Close()
	account, file := accountAt(t, server, api.URL), t.TempDir()+"/key.json"
	if err := os.WriteFile(file, append([]byte(`{"quota_project_id": "billed",`), server.Key("p")[1:]...), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", file)
	key := account.Credential
	for _, tc := range []struct {
		Credential
		variable, want string
	}{{Credential{}, "", "billed"}, {Credential{}, "set", "set"}, {key, "", ""}, {key, "set", "set"}} {
		t.Setenv("GOOGLE_CLOUD_QUOTA_PROJECT", tc.variable)
		account.Credential = tc.Credential
		if _, err := account.Read(t.Context(), Scope{Project: "p"}); err != nil || named.Load() != tc.want {
			t.Errorf("with the variable %q and a key (%t), the quota project is %q: %v", tc.variable, tc.IsGiven, named.Load(), err)
		}
	}
}

func TestEndpoint(t *testing.T) {
	for text, isValid := range map[string]bool{
		"http://127.0.0.1:80": true, "https://gcp.example.com/": true,
		"": false, "gcp.example.com": false, "ftp://host": false, "https://host/v1": false, "https://host?x": false, "https://user:password@host": false,
	} {
		if err := new(Endpoint).UnmarshalText([]byte(text)); (err == nil) != isValid {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestGcloudsProjections(t *testing.T) {
	const network = `"network": "https://www.googleapis.com/compute/v1/projects/p/global/networks/vpc"`
	for text, want := range map[string][]string{
		`{"name": "a", "address": "10.0.0.0", "prefixLength": 16, ` + network + `}`:                                       {"reserved 10.0.0.0/16 in p/vpc"},
		`{"kind": "compute#address", "name": "psc", "address": "10.0.0.5", ` + network + `}`:                              {"reserved 10.0.0.5/32 in p/vpc"},
		`{"kind": "compute#address", "name": "public", "address": "203.0.113.7"}`:                                         nil,
		`{"destRange": "10.0.0.0/16", "nextHopPeering": "x", ` + network + `}`:                                            {"peered 10.0.0.0/16 in p/vpc"},
		`{"kind": "compute#route", "destRange": "::/0", ` + network + `}`:                                                 nil,
		`{"name": "projects/p/locations/global/internalRanges/a", "ipCidrRange": "10.0.0.0/16", "network": "vpc"}`:        {"reserved 10.0.0.0/16 in p/vpc"},
		`{"kind": "compute#routeList", "items": [7, {"destRange": 7}, {"destRange": "10.0.0.0/16", ` + network + `}]}`:    {"routed 10.0.0.0/16 in p/vpc"},
		`{"kind": "compute#addressAggregatedList", "items": {"global": 7, "regions/r": {"addresses": [{"address": 7}]}}}`: nil,
	} {
		var answer map[string]any
		if err := json.Unmarshal([]byte(text), &answer); err != nil {
			t.Fatal(err)
		}
		records, unread, ok := Read(answer)
		if diff := cmp.Diff(want, ranges(records)); diff != "" || unread != "" || !ok {
			t.Errorf("%s: ok is %t, unread is %q, and (-want +got):\n%s", text, ok, unread, diff)
		}
	}
}
