package kubetest

import (
	"fmt"
	"io"
	"net/http"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// tokenFormat has the index of a snapshot, and of the next object in it.
const tokenFormat = "%d-%d"

func (s *Server) list(w http.ResponseWriter, r *http.Request, c *collection) {
	objects, metadata, refusal := s.page(r, c)
	if refusal != nil {
		respond(w, int(refusal.Code), refusal)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	// The keys are in the order of a custom resource's list: the items before the kind.
	fmt.Fprintf(w, `{"apiVersion":%q,"items":[`, c.kind.APIVersion)
	for i, object := range objects {
		if i > 0 {
			_, _ = io.WriteString(w, ",")
		}
		_, _ = w.Write(object)
	}
	fmt.Fprintf(w, `],"kind":"%sList","metadata":%s}`, c.kind.Name, encode(metadata))
}

func (s *Server) page(r *http.Request, c *collection) (objects [][]byte, metadata metav1.ListMeta, refusal *metav1.Status) {
	s.mu.Lock()
	defer s.mu.Unlock()

	index, first := len(c.lists), 0
	if token := r.FormValue("continue"); token == "" {
		c.lists = append(c.lists, s.snapshot(c))
	} else if _, err := fmt.Sscanf(token, tokenFormat, &index, &first); err != nil || index >= len(c.lists) {
		return nil, metadata, failure(http.StatusBadRequest, metav1.StatusReasonBadRequest, "continue key is not valid")
	}
	listed := c.lists[index]
	if listed.version < c.oldest {
		return nil, metadata, expired(listed.version, c.oldest)
	}

	objects, metadata.ResourceVersion = listed.objects[first:], strconv.Itoa(listed.version)
	// A real server answers the version "0" from its cache, all at once, whatever the limit.
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	if 0 < limit && limit < len(objects) && r.FormValue("resourceVersion") != "0" {
		objects, metadata.Continue = objects[:limit], fmt.Sprintf(tokenFormat, index, first+limit)
	}
	return objects, metadata, nil
}
