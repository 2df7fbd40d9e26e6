<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" tiledversion="1.8.2" name="atbay-terrain" tilewidth="64" tileheight="64" tilecount="18" columns="6">
 <image source="atbay-terrain.png" width="384" height="192" />
 <tile id="0" type="grass" />
 <tile id="1" type="road" />
 <tile id="2" type="floor" />
 <tile id="3" type="bridge" />
 <tile id="4" type="mud" />
 <tile id="5" type="brush" />
 <tile id="6" type="rubble" />
 <tile id="7" type="ford" />
 <tile id="8" type="water" />
 <tile id="9" type="stone" />
 <tile id="10" type="tree" />
 <tile id="11" type="fence" />
 <tile id="12" type="low_wall" />
 <tile id="13" type="hill" />
 <tile id="14" type="door" />
 <tile id="15" type="doorway" />
 <tile id="16" type="fire" />
 <tile id="17" type="drop" />
</tileset>
