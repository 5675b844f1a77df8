// What Go has had built in since 1.21, for older toolchains.
package main

type dungeonNumber interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~float32 | ~float64
}

func min[Number dungeonNumber](least Number, others ...Number) Number {
	for _, other := range others {
		if other < least {
			least = other
		}
	}
	return least
}

func max[Number dungeonNumber](most Number, others ...Number) Number {
	for _, other := range others {
		if other > most {
			most = other
		}
	}
	return most
}
