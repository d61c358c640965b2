package rules

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

const (
	longestName = 40
	// Crossplane 2 ends a name with a hyphen and a hash. Crossplane 1 and the API server add random characters.
	hashSuffix, randomSuffix = 12, 5
)

var clusterName = regexp.MustCompile(`^[a-z]([-a-z0-9]*[a-z0-9])?$`)

var nameChecks = []Row{{
	Name: "name", Severity: Refuses, roles: []gke.Role{gke.Cluster, gke.NodePool},
	find:   findBadName,
	remedy: "give it a name for GCP in the annotation crossplane.io/external-name",
}}

func findBadName(c *checker) string {
	name := cmp.Or(c.Record.InGCP.Name, c.Spec.ExternalName())
	described := "its name " + words.Quote(name)
	if name == "" {
		prefix := cmp.Or(c.Spec.GenerateName(), c.For.Composite.NamePrefix+"-")
		if c.Existing != nil || prefix == "-" {
			return ""
		}
		suffix := randomSuffix
		if c.HashesNames {
			prefix, suffix = strings.TrimSuffix(prefix, "-")+"-", hashSuffix
		}
		name, described = prefix+strings.Repeat("x", suffix), fmt.Sprintf("the name that it would be given, %s and %d more characters,", words.Quote(prefix), suffix)
	}
	switch {
	case len(name) > longestName:
		return fmt.Sprintf("%s has %d characters, and GKE takes %d at most", described, len(name), longestName)
	case c.Role() == gke.Cluster && !clusterName.MatchString(name):
		return described + " must have only lowercase letters, digits and hyphens, with a letter first and no hyphen last"
	}
	return ""
}
