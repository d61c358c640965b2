package gcptest

import "strings"

// A mask is the parameter "fields", as a list of paths. The server obeys it, so
// that a client which forgets to ask for a field doesn't get it.
type mask [][]string

// parseMask reads a text such as "nextPageToken,items/*/subnetworks(name,region)".
func parseMask(text string) (m mask) {
	depth, start := 0, 0
	for i, c := range text + "," {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			head, inner, _ := strings.Cut(strings.TrimSpace(text[start:i]), "(")
			start = i + 1
			if head == "" {
				return mask{nil}
			}
			for _, rest := range parseMask(strings.TrimSuffix(inner, ")")) {
				m = append(m, append(strings.Split(head, "/"), rest...))
			}
		}
	}
	return m
}

func (m mask) apply(value any) any {
	for _, path := range m {
		if len(path) == 0 {
			return value
		}
	}
	switch value := value.(type) {
	case []any:
		kept := make([]any, len(value))
		for i := range value {
			kept[i] = m.apply(value[i])
		}
		return kept
	case map[string]any:
		kept := map[string]any{}
		for field := range value {
			if inner := m.under(field); inner != nil {
				kept[field] = inner.apply(value[field])
			}
		}
		return kept
	}
	return value
}

func (m mask) under(field string) (inner mask) {
	for _, path := range m {
		if path[0] == field || path[0] == "*" {
			inner = append(inner, path[1:])
		}
	}
	return inner
}
