package gke

// Helpers for decoded JSON. Each gives the zero value for any other type.

func text(value any) string {
	s, _ := value.(string)
	return s
}

func number(value any) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	n, ok := value.(float64)
	return n, ok
}

func texts(value any) []string { return itemsOf[string](value) }

func untypedList(values []string) []any {
	items := make([]any, len(values))
	for i, value := range values {
		items[i] = value
	}
	return items
}

func objects(value any) []map[string]any { return itemsOf[map[string]any](value) }

func itemsOf[T any](value any) (list []T) {
	items, _ := value.([]any)
	for _, item := range items {
		if typed, ok := item.(T); ok {
			list = append(list, typed)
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
