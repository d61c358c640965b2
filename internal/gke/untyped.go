package gke

// Helpers for decoded JSON. Each gives the zero value for any other type.

func text(value any) string {
	s, _ := value.(string)
	return s
}

func number(value any) (float64, bool) {
	switch n := value.(type) {
	case float64:
		return n, true
	case int64:
		return float64(n), true
	case int:
		return float64(n), true
	}
	return 0, false
}

func texts(value any) []string {
	items, _ := value.([]any)
	var list []string
	for _, item := range items {
		if s, ok := item.(string); ok {
			list = append(list, s)
		}
	}
	return list
}

func textMap(value any) map[string]string {
	object, _ := value.(map[string]any)
	if len(object) == 0 {
		return nil
	}
	entries := make(map[string]string, len(object))
	for key, item := range object {
		if s, ok := item.(string); ok {
			entries[key] = s
		}
	}
	return entries
}

func objects(value any) []map[string]any {
	items, _ := value.([]any)
	var list []map[string]any
	for _, item := range items {
		if object, ok := item.(map[string]any); ok {
			list = append(list, object)
		}
	}
	return list
}

func child(object map[string]any, key string) map[string]any {
	inner, _ := object[key].(map[string]any)
	return inner
}

func ensureChild(object map[string]any, key string) map[string]any {
	inner := child(object, key)
	if inner == nil {
		inner = map[string]any{}
		object[key] = inner
	}
	return inner
}

// block reads a nested block in either shape.
func block(value any) map[string]any {
	if items, ok := value.([]any); ok && len(items) > 0 {
		value = items[0]
	}
	object, _ := value.(map[string]any)
	return object
}

func deepCopyObject(object map[string]any) map[string]any {
	copied := make(map[string]any, len(object))
	for key, value := range object {
		copied[key] = deepCopy(value)
	}
	return copied
}

func deepCopy(value any) any {
	switch v := value.(type) {
	case map[string]any:
		return deepCopyObject(v)
	case []any:
		copied := make([]any, len(v))
		for i, item := range v {
			copied[i] = deepCopy(item)
		}
		return copied
	}
	return value
}
