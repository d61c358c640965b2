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
func (c Cloud) Read(scopes []plan.Scope) []plan.Listing {
	listings := make([]plan.Listing, len(scopes))
	var reading sync.WaitGroup
	for i, scope := range scopes {
		reading.Go(func() {
			read, err := c.reads.memory.GCP.Read(c.reads.ctx, c.Account, gcp.Scope(scope), c.reads.progress.Began)
			listings[i] = plan.Listing{Ledger: read.Ledger, NoClusters: read.NoClusters, Failure: err}
		})
	}
	reading.Wait()
	return listings
}
