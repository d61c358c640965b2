package kubetest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/watch"
)

func (s *Server) watch(w http.ResponseWriter, r *http.Request, c *collection) {
	if seconds, _ := strconv.Atoi(r.FormValue("timeoutSeconds")); seconds > 0 {
		ctx, cancel := context.WithTimeout(r.Context(), time.Duration(seconds)*time.Second)
		defer cancel()
		r = r.WithContext(ctx)
	}
	w.Header().Set("Content-Type", "application/json")

	events, seen := s.initialEvents(r, c)
	for isLast := false; ; {
		for _, e := range events {
			fmt.Fprintf(w, `{"type":%q,"object":`, e.kind)
			_, _ = w.Write(e.object)
			_, _ = io.WriteString(w, "}\n")
			seen = max(seen, e.version)
		}
		if http.NewResponseController(w).Flush() != nil || isLast {
			return
		}
		hasNews := func() bool {
			events, isLast = s.nextEvents(c, seen)
			return len(events) > 0 || isLast
		}
		if !s.await(r, hasNews) {
			return
		}
	}
}

// initialEvents returns what a watch starts with, and the version from which it goes on.
func (s *Server) initialEvents(r *http.Request, c *collection) (events []event, version int) {
	if from, _ := strconv.Atoi(r.FormValue("resourceVersion")); from > 0 {
		return nil, from
	}
	s.mu.Lock()
	now := s.snapshot(c)
	s.mu.Unlock()

	for _, object := range now.objects {
		events = append(events, event{kind: watch.Added, object: object})
	}
	return events, now.version
}

// nextEvents returns what a watch is owed, and whether it ends with that.
func (s *Server) nextEvents(c *collection, seen int) (events []event, isLast bool) {
	switch {
	case s.forbidden[c.kind]:
		return nil, true
	case seen < c.oldest:
		return []event{{kind: watch.Error, object: encode(expired(seen, c.oldest))}}, true
	case s.isStalled:
		return nil, false
	}
	return c.eventsAfter(seen), s.kinds[c.kind] != c
}
