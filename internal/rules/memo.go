package rules

// A Memo has what the rows work out about many resources together.
type Memo struct{}

// NewMemo returns one that knows nothing yet.
func NewMemo() *Memo { return &Memo{} }
