package gcptest

import (
	"crypto/rand"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
)

// computeDefaults has what Compute fills in, by collection.
var computeDefaults = map[string]Item{
	"networks": {
		"kind": "compute#network", "autoCreateSubnetworks": false, "networkFirewallPolicyEnforcementOrder": "AFTER_CLASSIC_FIREWALL",
		"routingConfig": map[string]any{"routingMode": "REGIONAL", "bgpBestPathSelectionMode": "LEGACY"},
	},
	"subnetworks": {"kind": "compute#subnetwork", "purpose": "PRIVATE", "stackType": "IPV4_ONLY", "privateIpv6GoogleAccess": "DISABLE_GOOGLE_ACCESS"},
	"addresses":   {"kind": "compute#address", "status": "RESERVED"},
}

func (s *Server) serveCompute(mux *http.ServeMux) {
	const project = "/compute/v1/projects/{project}"
	for _, collection := range []string{"/global/networks", "/global/addresses", "/regions/{region}/subnetworks"} {
		mux.Handle("POST "+project+collection, s.door(s.insert))
		mux.Handle("GET "+project+collection+"/{name}", s.door(s.get))
		mux.Handle("PATCH "+project+collection+"/{name}", s.door(s.patch))
		mux.Handle("POST "+project+collection+"/{name}/{verb}", s.door(s.patch))
		mux.Handle("DELETE "+project+collection+"/{name}", s.door(s.delete))
	}
	for _, scope := range []string{"/global", "/regions/{region}"} {
		mux.Handle("GET "+project+scope+"/operations/{name}", s.door(func(r request) (any, *failure) { return computeOperation(r.path), nil }))
	}
}

func computeOperation(target string) Item {
	return Item{"kind": "compute#operation", "name": "operation-1", "status": "DONE", "targetLink": computeURL + target}
}

// item returns the resource at a path, or nil.
func (s *Server) item(at string) Item {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, item := range s.items[projectOf(at)] {
		if item.text("selfLink") == computeURL+at {
			return item
		}
	}
	return nil
}

// put replaces the resource at a path. Nil removes it.
func (s *Server) put(at string, item Item) {
	s.mu.Lock()
	defer s.mu.Unlock()
	project := projectOf(at)
	s.items[project] = slices.DeleteFunc(s.items[project], func(other Item) bool { return other.text("selfLink") == computeURL+at })
	if item != nil {
		s.items[project] = append(s.items[project], item.With("selfLink", computeURL+at).With("fingerprint", rand.Text()))
	}
}

func projectOf(at string) string {
	project, _, _ := strings.Cut(strings.TrimPrefix(at, "projects/"), "/")
	return project
}

// pathIn completes a bare name, and cuts a URL down to its path.
func pathIn(collection, spelled string) string {
	if at := strings.Index(spelled, "projects/"); at >= 0 {
		return spelled[at:]
	}
	return collection + "/" + path.Base(spelled)
}

func (s *Server) get(r request) (any, *failure) {
	if item := s.item(r.path); item != nil {
		return item, nil
	}
	return nil, notFound(r.path)
}

func (s *Server) insert(r request) (any, *failure) {
	item := maps.Clone(computeDefaults[path.Base(r.path)])
	if failed := r.decode(&item); failed != nil {
		return nil, failed
	}
	at := r.path + "/" + item.name()
	if s.item(at) != nil {
		return nil, exists(at)
	}
	if item.text("network") != "" {
		network := pathIn("projects/"+r.project()+"/global/networks", item.text("network"))
		if s.item(network) == nil {
			return nil, notFound(network)
		}
		item["network"] = computeURL + network
	}
	if region := r.PathValue("region"); region != "" {
		item["region"] = computeURL + path.Dir(r.path)
	}
	item["id"] = "1"
	if failed := s.checkFree(at, item); failed != nil {
		return nil, failed
	}
	s.put(at, item)
	return computeOperation(at), nil
}

// patch also serves the verbs that set one field, such as expandIpCidrRange.
func (s *Server) patch(r request) (any, *failure) {
	at := strings.TrimSuffix(r.path, "/"+r.PathValue("verb"))
	before := s.item(at)
	if before == nil {
		return nil, notFound(at)
	}
	after := maps.Clone(before)
	if failed := r.decode(&after); failed != nil {
		return nil, failed
	}
	kept := after.secondaries()
	for name, cidr := range before.secondaries() {
		switch user := s.userOf(at, name); {
		case kept[name] == cidr:
		case kept[name] != "":
			return nil, invalid("The secondary range '%s' can't be changed.", name)
		case user != "":
			return nil, invalid("The secondary range '%s' is being used by '%s'.", name, user)
		}
	}
	if failed := s.checkFree(at, after); failed != nil {
		return nil, failed
	}
	s.put(at, after)
	return computeOperation(at), nil
}

func (s *Server) delete(r request) (any, *failure) {
	if s.item(r.path) == nil {
		return nil, notFound(r.path)
	}
	s.put(r.path, nil)
	return computeOperation(r.path), nil
}

// secondaries has a subnet's secondary ranges by name.
func (i Item) secondaries() map[string]string {
	ranges := map[string]string{}
	list, _ := i["secondaryIpRanges"].([]any)
	for _, entry := range list {
		fields, _ := entry.(map[string]any)
		ranges[Item(fields).text("rangeName")] = Item(fields).text("ipCidrRange")
	}
	return ranges
}
