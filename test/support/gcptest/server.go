// Package gcptest is a stand-in for GCP on loopback: the lists that hold address ranges, the calls
// that a provider makes to Compute and GKE with a log of its writes, a token endpoint and a metadata server.
package gcptest

import (
	"crypto/rsa"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// A Method is one kind of call.
type Method string

// The methods that a Server answers.
const (
	ListSubnets        Method = "subnetworks.aggregatedList"
	ListRoutes         Method = "routes.list"
	ListAddresses      Method = "globalAddresses.list"
	ListRouters        Method = "routers.aggregatedList"
	GetRouterStatus    Method = "routers.getRouterStatus"
	ListInternalRanges Method = "internalRanges.list"
	ListClusters       Method = "clusters.list"

	// Token is a request for a token, with a key or from the metadata server.
	Token Method = "token"
)

// APIMethods are all but Token.
var APIMethods = []Method{ListSubnets, ListRoutes, ListAddresses, ListRouters, GetRouterStatus, ListInternalRanges, ListClusters}

// DefaultProject is the project of the metadata server, and of the key in Env.
const DefaultProject = "default-project"

// identityHost is where Terraform's Google provider asks who it is, only for its log. No setting
// leads that call elsewhere, so the proxy refuses it like any other, and the provider goes on.
const identityHost = "openidconnect.googleapis.com:443"

// A Server stands in for GCP. It is safe for concurrent use.
type Server struct {
	// URL replaces the scheme and host of every API.
	URL string
	// Gates hold back the writes to some projects.
	Gates Gates

	report  func(error)
	server  *httptest.Server
	key     *rsa.PrivateKey
	keyPEM  string
	stopped chan struct{}

	mu       sync.Mutex
	items    map[string][]Item // by project
	pageSize int
	faults   map[Method]Fault
	// brief has the faults that end by themselves, one for each of a method's next calls.
	brief  map[Method][]Fault
	calls  []call
	tokens []string
	// assertions are the signed requests for a token.
	assertions []string

	// estate has a lock of its own, which is taken before mu.
	estate estate
}

type call struct {
	method    Method
	laterPage bool
}

// Start starts a server that lasts as long as the test. Every project exists, and is empty.
func Start(t testing.TB) *Server {
	t.Helper()
	s, err := New(func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// New is Start for a server that outlives one test. report is told what should fail it.
func New(report func(error)) (*Server, error) {
	s := &Server{report: report, stopped: make(chan struct{}), items: map[string][]Item{}, pageSize: 500, faults: map[Method]Fault{}, brief: map[Method][]Fault{}}
	if err := s.generateKey(); err != nil {
		return nil, fmt.Errorf("cannot generate a key: %w", err)
	}

	mux := http.NewServeMux()
	const compute = "GET /compute/v1/projects/{project}"
	mux.Handle(compute+"/aggregated/subnetworks", s.api(ListSubnets, s.aggregatedList("subnetwork")))
	mux.Handle(compute+"/aggregated/routers", s.api(ListRouters, s.aggregatedList("router")))
	mux.Handle(compute+"/global/routes", s.api(ListRoutes, s.globalList("route")))
	mux.Handle(compute+"/global/addresses", s.api(ListAddresses, s.globalList("address")))
	mux.Handle(compute+"/regions/{region}/routers/{name}/getRouterStatus", s.api(GetRouterStatus, s.routerStatus))
	mux.Handle("GET /v1/projects/{project}/locations/global/internalRanges", s.api(ListInternalRanges, s.internalRanges))
	mux.Handle("GET /v1/projects/{project}/locations/-/clusters", s.api(ListClusters, s.clusters))
	s.serveCompute(mux)
	s.serveGKE(mux)
	mux.HandleFunc("POST "+tokenPath, s.exchangeAssertion)
	mux.HandleFunc("GET /computeMetadata/v1/{entry...}", s.metadata)

	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect || r.URL.IsAbs() { // Env makes this server the proxy.
			if r.Host != identityHost {
				report(fmt.Errorf("the process under test tried to reach %s", r.Host))
			}
			w.WriteHeader(http.StatusForbidden)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	s.URL = s.server.URL
	return s, nil
}

// Close stops a server that New made.
func (s *Server) Close() {
	close(s.stopped)
	s.server.Close()
}

// Calls counts the requests for some methods so far, or for all APIMethods. Each
// page counts, and so does a request that failed.
func (s *Server) Calls(methods ...Method) int {
	return s.count(func(c call) bool { return slices.Contains(orAll(methods), c.method) })
}

// Reads is like Calls for one method, but counts first pages only.
func (s *Server) Reads(method Method) int {
	return s.count(func(c call) bool { return c.method == method && !c.laterPage })
}

func (s *Server) count(matches func(call) bool) (n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range s.calls {
		if matches(c) {
			n++
		}
	}
	return n
}

func orAll(methods []Method) []Method {
	if len(methods) == 0 {
		return APIMethods
	}
	return methods
}

// arrive counts a call, and returns the fault that it meets.
func (s *Server) arrive(method Method, r *http.Request) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call{method: method, laterPage: r.FormValue("pageToken") != ""})
	if next := s.brief[method]; len(next) > 0 {
		s.brief[method] = next[1:]
		return next[0]
	}
	return s.faults[method]
}

// An answerer gives the body of a method's answer.
type answerer func(r *http.Request, partial bool) (map[string]any, *failure)

func (s *Server) api(method Method, answer answerer) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fault := s.arrive(method, r)
		if fault == Hang {
			s.hang(r)
		}
		if fault == Dropped {
			drop(w)
		}
		failed := fault.failure(method, r.PathValue("project"))
		if !s.authorized(r) {
			failed = unauthenticated
		}
		var body map[string]any
		if failed == nil {
			body, failed = answer(r, fault == Partial)
		}
		if failed != nil {
			failed.write(w, r)
			return
		}
		writeJSON(w, http.StatusOK, parseMask(r.FormValue("fields")).apply(body))
	})
}

func writeJSON(w http.ResponseWriter, code int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(body) // The caller may have gone.
}
