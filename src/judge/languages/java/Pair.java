/** A key with its value, as practice sites supply it. The judge adds this to the solution's copy. */
class Pair<K, V> {
    private final K key;
    private final V value;

    Pair(K key, V value) {
        this.key = key;
        this.value = value;
    }

    public K getKey() {
        return key;
    }

    public V getValue() {
        return value;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Pair && java.util.Objects.equals(key, ((Pair<?, ?>) other).key)
                && java.util.Objects.equals(value, ((Pair<?, ?>) other).value);
    }

    @Override
    public int hashCode() {
        return java.util.Objects.hashCode(key) * 257 + java.util.Objects.hashCode(value);
    }

    @Override
    public String toString() {
        return key + "=" + value;
    }
}
