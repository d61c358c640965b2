package gcptest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"google.golang.org/api/container/v1"
)

// A Write is a request that asks GCP for a change, whether or not it was granted.
type Write struct {
	Method string
	// Path starts at "projects/".
	Path string
	Body string
}

// An estate is what the writes have made. Compute's resources are among the items, so that lists show them.
type estate struct {
	sync.Mutex
	writes   []Write
	clusters map[string]*container.Cluster // by path
}

// Writes returns those so far, oldest first.
func (s *Server) Writes() []Write {
	s.estate.Lock()
	defer s.estate.Unlock()
	return slices.Clone(s.estate.writes)
}

// ProviderEnv returns variables that lead Terraform's Google provider to this server.
func (s *Server) ProviderEnv() []string {
	return []string{"GOOGLE_COMPUTE_CUSTOM_ENDPOINT=" + s.URL + "/compute/v1/", "GOOGLE_CONTAINER_CUSTOM_ENDPOINT=" + s.URL + "/v1/"}
}

// A request is a provider's call for one resource or collection.
type request struct {
	*http.Request
	path string
	body []byte
}

func (r request) project() string { return r.PathValue("project") }

func (r request) decode(into any) *failure {
	if err := json.Unmarshal(r.body, into); err != nil {
		return invalid("Invalid JSON payload: %v", err)
	}
	return nil
}

// door answers one call at a time, and logs each write before it is judged. Every operation that is granted is done at once.
func (s *Server) door(answer func(request) (any, *failure)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil || !s.authorized(r) {
			unauthenticated.write(w, r)
			return
		}
		_, path, _ := strings.Cut(r.URL.Path, "/v1/")
		if r.Method != http.MethodGet {
			s.Gates.Before(path).Wait(s.stopped)
		}
		failed := s.judge(w, request{r, path, body}, answer)
		if failed == nil {
			return
		}
		if failed.isOverlap {
			time.Sleep(refusalDelay)
		}
		failed.write(w, r)
	}
}

// judge writes the answer to a call unless it fails, so that a slow refusal holds up no other call.
func (s *Server) judge(w http.ResponseWriter, r request, answer func(request) (any, *failure)) *failure {
	s.estate.Lock()
	defer s.estate.Unlock()
	if r.Method != http.MethodGet {
		s.estate.writes = append(s.estate.writes, Write{Method: r.Method, Path: r.path, Body: strings.TrimSpace(string(r.body))})
	}
	result, failed := answer(r)
	if failed == nil {
		writeJSON(w, http.StatusOK, result)
	}
	return failed
}

var unauthenticated = &failure{code: http.StatusUnauthorized, status: "UNAUTHENTICATED", reason: "authError", message: "Request had invalid authentication credentials."}

func invalid(format string, args ...any) *failure {
	return &failure{code: http.StatusBadRequest, status: "INVALID_ARGUMENT", reason: "invalid", message: fmt.Sprintf(format, args...)}
}

func notFound(path string) *failure {
	return &failure{code: http.StatusNotFound, status: "NOT_FOUND", reason: "notFound", message: "The resource '" + path + "' was not found."}
}

func exists(path string) *failure {
	return &failure{code: http.StatusConflict, status: "ALREADY_EXISTS", reason: "alreadyExists", message: "The resource '" + path + "' already exists."}
}
