package plan

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// maxProjects keeps a broad selector from having a whole organization read.
const maxProjects = 10

// A Listing is what came of reading one project. The text of a failure goes on the composite.
type Listing struct {
	// Ledger has only that project's records, and may be shared with other composites.
	Ledger  *fleet.Ledger
	Failure error
}

// A gcpReading says where GCP is to be read for one draft.
type gcpReading struct {
	draft    string
	projects []string
	// assumed is the project that the resource is taken to be in, if it names none.
	assumed string
	// usesCredentials says that only the credentials tell that project.
	usesCredentials bool
	failure         error
}

// gcpReadings has the project of each network that a range is wanted in.
func (p *Planner) gcpReadings() (readings []gcpReading) {
	for _, d := range p.drafts {
		if d.needsFleet() {
			readings = append(readings, p.gcpReadingOf(d.Name, cmp.Or(d.reservation.record, d.Record)))
		}
	}
	return readings
}

func (p *Planner) gcpReadingOf(name string, record *fleet.Record) gcpReading {
	network := p.ledger.NetworkOf(record)
	reading := gcpReading{draft: name, projects: network.Projects()}
	if len(reading.projects) > maxProjects {
		return gcpReading{draft: name, failure: fmt.Errorf("its network may be in any of more than %d projects; narrow its selector", maxProjects)}
	}
	unnamed := slices.Index(reading.projects, "")
	if unnamed >= 0 {
		// On a Shared VPC, the Network has another provider config than the cluster.
		project := cmp.Or(p.ledger.ConfigProject(cmp.Or(network.ByConfig().Config, record.ProviderConfig())), p.Input.GCP.Project)
		if project == "" && p.project.Failure != nil {
			return gcpReading{draft: name, failure: p.project.Failure}
		}
		reading.projects[unnamed], reading.usesCredentials = cmp.Or(project, p.project.Project), project == ""
	}
	// A subnet is always in its network's project, while a cluster may be in another.
	if len(reading.projects) == 1 && (unnamed >= 0 || record.Kind.Role == gke.Subnetwork) {
		reading.assumed = reading.projects[0]
	}
	return reading
}

func (p *Planner) learnGCP(projects []string, listings []Listing) {
	p.assumed, p.unreadable = map[string]string{}, map[string]error{}
	for _, reading := range p.gcpReadings() {
		for i, listing := range listings {
			if slices.Contains(reading.projects, projects[i]) {
				reading.failure = cmp.Or(reading.failure, listing.Failure)
			}
		}
		p.assumed[reading.draft], p.unreadable[reading.draft] = reading.assumed, reading.failure
	}
	p.others = p.others.WithListings(each(listings, func(l Listing) *fleet.Ledger { return l.Ledger })...)
}

// waitForGCP keeps a resource from binding on a part of the truth.
func (p *Planner) waitForGCP(d *draft) {
	failure := p.unreadable[d.Name]
	switch {
	case failure == nil, !d.needsFleet():
	case d.CanWait():
		d.Wait(life.ForGCP, "waiting, as it cannot read GCP: %v", failure)
	case d.IsFinal():
		d.Warn("it keeps the ranges that it has, as it cannot read GCP: %v", failure)
		d.reservation.demands = nil
	default:
		d.Refuse(life.ReasonUnreadableGCP, "cannot read GCP: %v", failure)
	}
}
