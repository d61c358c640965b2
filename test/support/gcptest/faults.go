package gcptest

import (
	"fmt"
	"net/http"
)

// A Fault is a way in which a method fails. Every error repeats the request's
// token or assertion, so that a client that passes errors on shows a leak.
type Fault int

const (
	none Fault = iota
	// Denied is a missing permission: 403 forbidden. For Token it is 400 invalid_grant.
	Denied
	// Quota is 403 rateLimitExceeded, as Compute has it.
	Quota
	// NotEnabled is 403 accessNotConfigured and SERVICE_DISABLED.
	NotEnabled
	// Unavailable is 503.
	Unavailable
	// Hang doesn't answer until the request is cancelled.
	Hang
	// Partial answers 200 without the items, and says so on the first page only.
	// GetRouterStatus has no such answer, and works as usual.
	Partial
	// Perimeter is a denial by VPC Service Controls: 403 SECURITY_POLICY_VIOLATED.
	Perimeter
	// Dropped ends the connection in the middle of the answer.
	Dropped
)

// Fail makes some methods fail from now on, or all APIMethods.
func (s *Server) Fail(fault Fault, methods ...Method) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, method := range orAll(methods) {
		s.faults[method] = fault
	}
}

// FailNext has each of a method's next calls meet one of some faults.
func (s *Server) FailNext(method Method, faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.brief[method] = faults
}

// Recover ends every fault. A request that hangs already goes on hanging.
func (s *Server) Recover() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.faults)
	clear(s.brief)
}

// hang never returns: it drops the connection once the caller or the test is done.
func (s *Server) hang(r *http.Request) {
	select {
	case <-r.Context().Done():
	case <-s.stopped:
	}
	panic(http.ErrAbortHandler)
}

// drop never returns. It sends a part of an answer first, as Go's client would otherwise try again by itself.
func drop(w http.ResponseWriter) {
	_, _ = w.Write([]byte("{"))
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

var permissions = map[Method]string{
	ListSubnets:        "compute.subnetworks.list",
	ListRoutes:         "compute.routes.list",
	ListAddresses:      "compute.globalAddresses.list",
	ListRouters:        "compute.routers.list",
	GetRouterStatus:    "compute.routers.get",
	ListInternalRanges: "networkconnectivity.internalRanges.list",
	ListClusters:       "container.clusters.list",
}

// A failure is an error in the API's terms.
type failure struct {
	code            int
	status, message string
	// reason is in the list "errors", which only Compute has, and info in "details".
	reason, info string
	// isOverlap marks the refusal of a range, which takes a while, and reads the same on every try.
	isOverlap bool
}

func (f Fault) failure(method Method, project string) *failure {
	var failed failure
	switch f {
	case Denied:
		failed = failure{code: http.StatusForbidden, status: "PERMISSION_DENIED", message: fmt.Sprintf("Required '%s' permission for 'projects/%s'.", permissions[method], project), reason: "forbidden", info: "IAM_PERMISSION_DENIED"}
	case Quota:
		failed = failure{code: http.StatusForbidden, status: "PERMISSION_DENIED", message: "Quota exceeded for quota metric 'Read requests'.", reason: "rateLimitExceeded", info: "RATE_LIMIT_EXCEEDED"}
	case NotEnabled:
		failed = failure{code: http.StatusForbidden, status: "PERMISSION_DENIED", message: fmt.Sprintf("The API has not been used in project %s before or it is disabled.", project), reason: "accessNotConfigured", info: "SERVICE_DISABLED"}
	case Perimeter:
		failed = failure{code: http.StatusForbidden, status: "PERMISSION_DENIED", message: "Request is prohibited by organization's policy.", reason: "forbidden", info: "SECURITY_POLICY_VIOLATED"}
	case Unavailable:
		failed = failure{code: http.StatusServiceUnavailable, status: "UNAVAILABLE", message: "The service is currently unavailable.", reason: "backendError"}
	default:
		return nil
	}
	if method == ListInternalRanges || method == ListClusters {
		failed.reason = ""
	}
	return &failed
}

func (f *failure) write(w http.ResponseWriter, r *http.Request) {
	message := f.message
	if !f.isOverlap {
		message += " Authorization: " + r.Header.Get("Authorization")
	}
	body := map[string]any{"code": f.code, "status": f.status, "message": message}
	if f.reason != "" {
		body["errors"] = []any{map[string]any{"domain": "global", "reason": f.reason, "message": message}}
	}
	if f.info != "" {
		body["details"] = []any{map[string]any{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "domain": "googleapis.com", "reason": f.info}}
	}
	writeJSON(w, f.code, map[string]any{"error": body})
}
