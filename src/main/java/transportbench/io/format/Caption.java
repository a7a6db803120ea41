package transportbench.io.format;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A column's or an array's heading, parted into what it is and its unit: {@code p [Pa]}, {@code p (Pa)} or {@code p_Pa}. */
public record Caption(String name, String unit) {
    private static final Pattern BRACKETED =
            Pattern.compile("(.*?\\S)\\s*[\\[(]([^\\[\\]()]*[^\\[\\]()\\d][^\\[\\]()]*)[\\])]");
    private static final Pattern SUFFIXED =
            Pattern.compile("(.*?\\S)\\s*[_/, ]\\s*((?i:mm|cm|[hk]?Pa|bar|deg|m/s)|m|K)");
    private static final int LONGEST = 100;

    /** Of the last part of a path. Control characters become spaces. */
    public static Caption ofPath(String path) {
        return of(path.substring(path.lastIndexOf('/') + 1).replaceFirst("^@", ""));
    }

    public static Caption of(String heading) {
        String text = plain(heading);
        return Stream.of(BRACKETED, SUFFIXED)
                .map(pattern -> pattern.matcher(text))
                .filter(Matcher::matches)
                .map(found -> new Caption(found.group(1), found.group(2).strip()))
                .findFirst()
                .orElse(new Caption(text, ""));
    }

    /** A user's text as one short line. */
    public static String plain(String text) {
        return StringUtils.abbreviate(
                text.replaceAll("[\\p{Cc}\\p{Cf}\\p{Z}]+", " ").strip(), LONGEST);
    }

    /** Whether its name is one of those, in any letter case. */
    public boolean isAny(String... names) {
        return Stream.of(names).anyMatch(name::equalsIgnoreCase);
    }

    public boolean isX() {
        return isAny("x", "xc", "Points:0", "x-coordinate", "CoordinateX");
    }

    public boolean isY() {
        return isAny("y", "yc", "r", "Points:1", "y-coordinate", "CoordinateY");
    }
}
