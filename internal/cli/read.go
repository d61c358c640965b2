package cli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"function-gke/internal/cli/document"
	"function-gke/internal/cli/gcloud"
	"function-gke/internal/gke"
)

// A reader reads the files of one command.
type reader struct {
	streams
	documents document.Reader
}

func newReader(s streams) *reader {
	return &reader{streams: s, documents: document.Reader{Stdin: s.in}}
}

// each visits every document. An empty file is no error, but it is also what a
// failed kubectl leaves behind, so it gets a warning.
func (r *reader) each(paths []string, visit func(document.Document) error) error {
	for _, path := range paths {
		isEmpty := true
		err := r.documents.Read(path, func(d document.Document) error {
			isEmpty = false
			if isMisspelled(d.Text("apiVersion"), d.Text("kind")) {
				r.say("warning: %s: the kind %s is unknown, so it is left alone; check its spelling", d.Place, gke.Quote(d.Text("kind")))
			}
			return visit(d)
		})
		if err != nil {
			return err
		}
		if path == "-" {
			path = "standard input"
		}
		if isEmpty {
			r.say("warning: there are no resources in %s", path)
		}
	}
	return nil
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
	fields := document.NewFields(gke.ReadPaths())
	err := r.each(paths, func(d document.Document) error {
		if !isKubernetesObject(d) {
			listed, ok := gcloud.Convert(d.Object())
			if !ok {
				return d.Place.Unreadable(errors.New("it is neither a Kubernetes object, with apiVersion and kind, nor a cluster or subnet from gcloud"))
			}
			saved.listed = append(saved.listed, listed.Object())
			return nil
		}

		resource, known := gke.View(d.Select(fields))
		switch {
		case !known:
		case whole != nil && whole(resource):
			saved.managed = append(saved.managed, d.Object())
		default:
			saved.managed = append(saved.managed, resource.Object())
		}
		return nil
	})
	return saved, err
}

func isKubernetesObject(d document.Document) bool {
	return d.Text("apiVersion") != "" && d.Text("kind") != ""
}
