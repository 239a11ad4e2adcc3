package org.jocl;

public final class Pointer {
    Object array;

    public static Pointer to(Object array) {
        Pointer made = new Pointer();
        made.array = array;
        return made;
    }
}
