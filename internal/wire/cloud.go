package wire

import (
	"sync"

	"function-gke/internal/gcp"
	"function-gke/internal/plan"
)

// A Cloud reads GCP for one call.
type Cloud struct {
	gcp.Account
	reads *Reads
}

// Cloud marks the moment that the step's reads of GCP must begin after.
func (r *Reads) Cloud() Cloud {
	r.progress.Began = r.memory.GCP.Mark(r.progress.Began)
	given, isGiven := r.call.req.GetCredentials()["gcp"]
	credential := gcp.Credential{IsGiven: isGiven, Key: given.GetCredentialData().GetData()["credentials"]}
	return Cloud{gcp.Account{Credential: credential, Endpoint: r.memory.Endpoint}, r}
}

// Read waits for all projects at once, so that an outage costs one time-out and not the reconcile.
func (c Cloud) Read(projects []string) []plan.Listing {
	listings := make([]plan.Listing, len(projects))
	var reading sync.WaitGroup
	for i, project := range projects {
		reading.Go(func() {
			listings[i].Ledger, listings[i].Failure = c.reads.memory.GCP.Read(c.reads.ctx, c.Account, project, c.reads.progress.Began)
		})
	}
	reading.Wait()
	return listings
}
