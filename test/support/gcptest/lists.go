package gcptest

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strconv"
)

// emptyRegion is in every aggregated list, as GCP names the regions that have nothing too.
const emptyRegion = "africa-south1"

// SetPageSize sets the most items on a page. It starts at 500, as in the API.
func (s *Server) SetPageSize(size int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pageSize = size
}

func (s *Server) itemsOf(project, kind string) []Item {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.items[project]), func(i Item) bool { return i.text("kind") != kind })
}

// A page is the part of a list that one request asks for.
type page struct {
	items []Item
	// body is the answer so far, with the next page's token if there is one.
	body map[string]any
	// lost means that the items couldn't be reached, and the answer must say so.
	lost bool
}

func (s *Server) page(r *http.Request, all []Item, partial bool) (page, *failure) {
	start, err := strconv.Atoi(cmp.Or(r.FormValue("pageToken"), "0"))
	if err != nil || start < 0 {
		return page{}, &failure{code: http.StatusBadRequest, status: "INVALID_ARGUMENT", reason: "invalid", message: "Invalid value for field 'pageToken'."}
	}
	s.mu.Lock()
	size := s.pageSize
	s.mu.Unlock()
	if asked, _ := strconv.Atoi(cmp.Or(r.FormValue("maxResults"), r.FormValue("pageSize"))); asked > 0 {
		size = min(size, asked)
	}
	end := min(start+size, len(all))
	p := page{items: all[min(start, end):end], body: map[string]any{}, lost: partial && start == 0}
	if end < len(all) {
		p.body["nextPageToken"] = strconv.Itoa(end)
	}
	return p, nil
}

func (s *Server) aggregatedList(kind string) answerer {
	return func(r *http.Request, partial bool) (map[string]any, *failure) {
		all := s.itemsOf(r.PathValue("project"), "compute#"+kind)
		slices.SortStableFunc(all, func(a, b Item) int { return cmp.Compare(a.region(), b.region()) })
		p, failed := s.page(r, all, partial)
		if failed != nil {
			return nil, failed
		}
		scopes := map[string]any{}
		for _, item := range append(all, Item{"region": emptyRegion}) {
			scopes["regions/"+item.region()] = map[string]any{"warning": warning("NO_RESULTS_ON_PAGE", "regions/"+item.region())}
		}
		byScope := map[string][]Item{}
		for _, item := range p.items {
			byScope["regions/"+item.region()] = append(byScope["regions/"+item.region()], item)
		}
		for scope, items := range byScope {
			scopes[scope] = map[string]any{kind + "s": listed(items)}
		}
		if p.lost {
			byScope["regions/"+emptyRegion] = nil // So that an empty project has one too.
			p.body["unreachables"] = slices.Sorted(maps.Keys(byScope))
			for scope := range byScope {
				scopes[scope] = map[string]any{"warning": warning("UNREACHABLE", scope)}
			}
		}
		p.body["kind"], p.body["items"] = "compute#"+kind+"AggregatedList", scopes
		return p.body, nil
	}
}

func (s *Server) globalList(kind string) answerer {
	return func(r *http.Request, partial bool) (map[string]any, *failure) {
		p, failed := s.page(r, s.itemsOf(r.PathValue("project"), "compute#"+kind), partial)
		if failed != nil {
			return nil, failed
		}
		p.body["kind"] = "compute#" + kind + "List"
		if p.lost {
			p.body["warning"] = warning("UNREACHABLE", "global")
		} else if len(p.items) > 0 {
			p.body["items"] = listed(p.items)
		}
		return p.body, nil
	}
}

func (s *Server) internalRanges(r *http.Request, partial bool) (map[string]any, *failure) {
	p, failed := s.page(r, s.itemsOf(r.PathValue("project"), ""), partial)
	if p.lost {
		p.body["unreachable"] = []string{"global"}
	} else if len(p.items) > 0 {
		p.body["internalRanges"] = listed(p.items)
	}
	return p.body, failed
}

// clusters has those that were added, and those that a provider has created. The list has no pages.
func (s *Server) clusters(r *http.Request, partial bool) (map[string]any, *failure) {
	if partial {
		return map[string]any{"missingZones": []string{emptyRegion + "-a"}}, nil
	}
	all := listed(append(s.itemsOf(r.PathValue("project"), clusterKind), s.createdClusters(r.PathValue("project"))...))
	if len(all) == 0 {
		return map[string]any{}, nil
	}
	return map[string]any{"clusters": all}, nil
}

func (s *Server) routerStatus(r *http.Request, _ bool) (map[string]any, *failure) {
	for _, router := range s.itemsOf(r.PathValue("project"), "compute#router") {
		if router.region() == r.PathValue("region") && router.name() == r.PathValue("name") {
			result := map[string]any{"network": router["network"]}
			if routes := router["bestRoutes"]; routes != nil {
				result["bestRoutes"], result["bestRoutesForRouter"] = routes, routes
			}
			return map[string]any{"kind": "compute#routerStatusResponse", "result": result}, nil
		}
	}
	return nil, notFound(r.URL.Path)
}

// listed returns items as a list shows them.
func listed(items []Item) (list []any) {
	for _, item := range items {
		shown := maps.Clone(map[string]any(item))
		delete(shown, "bestRoutes")
		if item.text("kind") == clusterKind {
			delete(shown, "kind")
		}
		list = append(list, shown)
	}
	return list
}

func warning(code, scope string) map[string]any {
	return map[string]any{
		"code":    code,
		"message": "There are no results for scope '" + scope + "' on this page.",
		"data":    []any{map[string]any{"key": "scope", "value": scope}},
	}
}
