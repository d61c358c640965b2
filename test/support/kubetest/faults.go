package kubetest

import (
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Forbid answers a kind's lists and watches with 403, until Allow. It ends the open
// watches at once, where a real server would let them run to their timeout.
func (s *Server) Forbid(kind Kind) { s.change(func() { s.forbidden[kind] = true }) }

// Allow undoes Forbid.
func (s *Server) Allow(kind Kind) { s.change(func() { delete(s.forbidden, kind) }) }

// Expire forgets a kind's history, with any events that aren't sent yet. Open
// watches get 410, and so does a watch or a list that goes on from before now.
func (s *Server) Expire(kind Kind) {
	s.change(func() {
		s.version++
		s.installed(kind).oldest = s.version
	})
}

// Stall keeps lists and events back until Resume. Discovery goes on.
func (s *Server) Stall() { s.change(func() { s.isStalled = true }) }

// Resume undoes Stall.
func (s *Server) Resume() { s.change(func() { s.isStalled = false }) }

// refusal returns the failure with which a request is answered, or nil.
func (s *Server) refusal(kind Kind, verb Verb) *metav1.Status {
	if !s.forbidden[kind] {
		return nil
	}
	resource := kind.resource()
	return failure(http.StatusForbidden, metav1.StatusReasonForbidden,
		fmt.Sprintf("%s is forbidden: User %q cannot %s resource %q in API group %q at the cluster scope",
			resource.GroupResource(), "test", verb, resource.Resource, resource.Group))
}

func expired(version, oldest int) *metav1.Status {
	return failure(http.StatusGone, metav1.StatusReasonExpired, fmt.Sprintf("too old resource version: %d (%d)", version, oldest))
}
