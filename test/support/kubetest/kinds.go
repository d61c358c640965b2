package kubetest

import (
	"maps"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Kind is one served version of a custom resource.
type Kind struct {
	APIVersion, Name string
}

// Clusters is the kind that most tests use.
var Clusters = Kind{"container.gcp.upbound.io/v1beta2", "Cluster"}

func (k Kind) resource() schema.GroupVersionResource {
	plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(k.APIVersion, k.Name))
	return plural
}

// Install starts serving a kind, with no objects.
func (s *Server) Install(kind Kind) {
	s.change(func() {
		if s.kinds[kind] == nil {
			s.kinds[kind] = &collection{kind: kind, objects: map[string][]byte{}, oldest: s.version}
		}
	})
}

// Remove does what deleting a CRD does: it deletes the kind's objects, ends its
// watches, and stops serving it.
func (s *Server) Remove(kind Kind) {
	s.change(func() {
		c := s.installed(kind)
		for _, key := range slices.Sorted(maps.Keys(c.objects)) {
			s.delete(c, key)
		}
		delete(s.kinds, kind)
	})
}

func (s *Server) installed(kind Kind) *collection {
	c := s.kinds[kind]
	if c == nil {
		panic("kubetest: " + kind.APIVersion + " " + kind.Name + " isn't installed")
	}
	return c
}

// discover lists each kind with its status subresource, which has the same kind.
// It doesn't know which are namespaced.
func (s *Server) discover(w http.ResponseWriter, r *http.Request) {
	list := metav1.APIResourceList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "APIResourceList"}, GroupVersion: apiVersion(r)}
	s.mu.Lock()
	for kind := range s.kinds {
		if kind.APIVersion == list.GroupVersion {
			plural := kind.resource().Resource
			list.APIResources = append(list.APIResources,
				metav1.APIResource{Name: plural, Kind: kind.Name, Verbs: []string{"get", "list", "watch"}},
				metav1.APIResource{Name: plural + "/status", Kind: kind.Name, Verbs: []string{"get"}})
		}
	}
	s.mu.Unlock()
	if list.APIResources == nil {
		http.NotFound(w, r)
		return
	}
	respond(w, http.StatusOK, list)
}

// find returns the collection that a request is for, or nil.
func (s *Server) find(r *http.Request) *collection {
	s.mu.Lock()
	defer s.mu.Unlock()
	for kind, c := range s.kinds {
		if kind.APIVersion == apiVersion(r) && kind.resource().Resource == r.PathValue("resource") {
			return c
		}
	}
	return nil
}

func apiVersion(r *http.Request) string { return r.PathValue("group") + "/" + r.PathValue("version") }
