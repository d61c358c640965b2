package cli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"function-gke/internal/cli/gcloud"
	"function-gke/internal/cli/identity"
	"function-gke/internal/gke"
	"function-gke/internal/manifest"
)

// A reader reads the files of one command.
type reader struct {
	streams
	documents manifest.Reader
}

func newReader(s streams) *reader {
	warn := func(err error) { s.say("warning: %v", err) }
	return &reader{streams: s, documents: manifest.Reader{Stdin: s.in, Warn: warn}}
}

// each visits every document of a path, and counts them. An empty file is no
// error, but it is also what a failed kubectl leaves behind, so it gets a warning.
func (r *reader) each(path string, visit func(manifest.Document) error) (int, error) {
	count := 0
	err := r.documents.Read(path, func(d manifest.Document) error {
		count++
		if isMisspelled(d.Text("apiVersion"), d.Text("kind")) {
			r.say("warning: %s: the kind %s is unknown, so it is left alone; check its spelling", d.Place, gke.Quote(d.Text("kind")))
		}
		return visit(d)
	})
	if err == nil && count == 0 {
		r.say("warning: there are no resources in %s", pathName(path))
	}
	return count, err
}

func pathName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

var kindName = regexp.MustCompile(`^[A-Za-z0-9]+$`)

// isMisspelled reports whether a kind of a known group can only be a mistake.
// The groups have many other kinds.
func isMisspelled(apiVersion, name string) bool {
	return name != "" && slices.ContainsFunc(gke.Kinds, func(kind *gke.Kind) bool {
		return strings.HasPrefix(apiVersion, kind.Group+"/") && name != kind.Name && (strings.EqualFold(name, kind.Name) || !kindName.MatchString(name))
	})
}

// A savedFleet is what some files say exists.
type savedFleet struct {
	// managed is from Crossplane, and listed from gcloud.
	managed, listed []map[string]any
}

// readFleet keeps of each resource what the function would read, which is a
// small part. If whole is set, it names the resources to keep all of.
func (r *reader) readFleet(paths []string, whole func(*gke.Resource) bool) (savedFleet, error) {
	var saved savedFleet
	fields := manifest.NewFields(append(gke.ReadPaths(), identity.UIDPath))
	for _, path := range paths {
		before := saved.count()
		count, err := r.each(path, func(d manifest.Document) error { return saved.add(d, fields, whole) })
		if err != nil {
			return savedFleet{}, err
		}
		if count > 0 && saved.count() == before {
			r.say("warning: there is no cluster, subnet or other known kind in %s, so it holds no ranges; give managed resources, not composites or Compositions", pathName(path))
		}
	}
	return saved, nil
}

func (s *savedFleet) count() int { return len(s.managed) + len(s.listed) }

func (s *savedFleet) add(d manifest.Document, fields manifest.Fields, whole func(*gke.Resource) bool) error {
	if !isKubernetesObject(d) {
		listed, ok := gcloud.Convert(d.Object())
		if !ok {
			return d.Place.Unreadable(errors.New("it is neither a Kubernetes object, with apiVersion and kind, nor a cluster or subnet from gcloud"))
		}
		s.listed = append(s.listed, listed.Object())
		return nil
	}

	resource, known := gke.View(d.Select(fields))
	switch {
	case !known:
	case whole != nil && whole(resource):
		s.managed = append(s.managed, d.Object())
	default:
		s.managed = append(s.managed, resource.Object())
	}
	return nil
}

func isKubernetesObject(d manifest.Document) bool {
	return d.Text("apiVersion") != "" && d.Text("kind") != ""
}
