package gcptest

import "sync"

// A Gate keeps writes waiting before they are judged, so that a test can act while one is under way.
type Gate struct {
	mu      sync.Mutex
	isOpen  bool
	waiting []chan struct{}
}

// Wait returns once the gate lets the caller through, or done is closed. A nil gate is open.
func (g *Gate) Wait(done <-chan struct{}) {
	if g == nil {
		return
	}
	g.mu.Lock()
	if g.isOpen {
		g.mu.Unlock()
		return
	}
	turn := make(chan struct{})
	g.waiting = append(g.waiting, turn)
	g.mu.Unlock()
	select {
	case <-turn:
	case <-done:
	}
}

// Waiting counts the writes at the gate.
func (g *Gate) Waiting() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.waiting)
}

// Admit lets through the writes that wait now, and no later one.
func (g *Gate) Admit() {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, turn := range g.waiting {
		close(turn)
	}
	g.waiting = nil
}

// Open lets every write through from now on.
func (g *Gate) Open() {
	g.mu.Lock()
	g.isOpen = true
	g.mu.Unlock()
	g.Admit()
}

// Gates has a gate for some projects. The zero value has none.
type Gates struct{ byProject sync.Map }

// Shut puts a gate before the writes to a project.
func (g *Gates) Shut(project string) *Gate {
	gate := &Gate{}
	g.byProject.Store(project, gate)
	return gate
}

// Before returns the gate before a path that starts at "projects/", or nil.
func (g *Gates) Before(at string) *Gate {
	found, _ := g.byProject.Load(projectOf(at))
	gate, _ := found.(*Gate)
	return gate
}
