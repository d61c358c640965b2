package kubetest

import (
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Verb is one way to read a kind.
type Verb string

// The verbs. A List is the request for one page.
const (
	List  Verb = "list"
	Watch Verb = "watch"
)

type request struct {
	kind Kind
	verb Verb
}

// Requests counts the requests for a kind while it was installed, refused ones too.
func (s *Server) Requests(kind Kind, verb Verb) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests[request{kind, verb}]
}

func (s *Server) read(w http.ResponseWriter, r *http.Request) {
	c := s.find(r)
	if c == nil {
		http.NotFound(w, r)
		return
	}
	verb, serve := List, s.list
	if r.FormValue("watch") == "true" {
		verb, serve = Watch, s.watch
	}
	s.change(func() { s.requests[request{c.kind, verb}]++ })

	var refusal *metav1.Status
	if !s.await(r, func() bool { refusal = s.refusal(c.kind, verb); return !s.isStalled }) {
		return
	}
	if refusal != nil {
		respond(w, int(refusal.Code), refusal)
		return
	}
	serve(w, r, c)
}
