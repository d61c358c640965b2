package simulation

import "slices"

// A cache is one CRD's. It applies the writes late, but in order.
type cache struct {
	api     *apiServer
	crd     crd
	applied int
	// slowness is its chance to stay behind at each step.
	slowness float64
}

func (c *cache) list() snapshot { return c.api.history[c.crd][c.applied] }

func (c *cache) lag() int { return len(c.api.history[c.crd]) - 1 - c.applied }

// addCaches makes those that Crossplane lists from, and then any that it only observes from.
func (w *world) addCaches() {
	cached := w.api.installed
	if w.observesApart {
		cached = slices.Concat(cached, cached)
	}
	slownesses := []float64{0.5, 0.85, 0.95}
	if w.crossing {
		slownesses = []float64{0.95, 0.99, 0.99}
	}
	for _, d := range cached {
		w.caches = append(w.caches, &cache{api: w.api, crd: d, slowness: pick(w.rand, slownesses)})
	}
}

func (w *world) listedFrom(d crd) *cache { return w.caches[slices.Index(w.api.installed, d)] }

func (w *world) observedFrom(d crd) *cache {
	return w.caches[len(w.caches)-len(w.api.installed)+slices.Index(w.api.installed, d)]
}

func (w *world) feedCaches() {
	for _, c := range w.caches {
		if c.lag() > 0 && (w.rand.Float64() >= c.slowness || !w.suffers(cacheLag)) {
			c.applied += 1 + w.rand.IntN(c.lag())
		}
	}
}

func (w *world) catchUp() {
	for _, c := range w.caches {
		c.applied += c.lag()
	}
}
