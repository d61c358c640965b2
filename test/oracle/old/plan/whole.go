package plan

import "function-gke/test/oracle/old/fleet"

// Whole is a Fleet that has been read whole, as from files. It answers every query with all of it.
type Whole struct{ *fleet.Ledger }

// Installed doesn't know.
func (Whole) Installed() (fleet.Installed, bool) { return fleet.Installed{}, true }

// Versions finds none, so a proposal binds only if it is immediate.
func (Whole) Versions([]fleet.Query) (map[string]string, bool) { return nil, true }

// Read returns the ledger.
func (w Whole) Read([]fleet.Query) (*fleet.Ledger, bool) { return w.Ledger, true }
